// The tests write examples.ts, firebase.ts and Note.tsx, which are the manual's examples.
if (location.search === "?examples") await import("./examples.js");
else if (location.search.includes("strict=")) await import("./strict.js");
else await import("./notes.js");

export {};
