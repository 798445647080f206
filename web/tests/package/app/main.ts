// The tests write examples.ts and Note.tsx, which are the code of docs/editors.md, and firebase.ts.
if (location.search === "?examples") await import("./examples.js");
else if (location.search.includes("strict=")) await import("./strict.js");
else await import("./notes.js");

export {};
