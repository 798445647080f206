// Loaded into firebase-tools, which serves the Auth and Functions emulators. See changes.py.
import { writeFileSync } from "node:fs";
import { Server } from "node:http";
import { resolve } from "node:path";

const MARKER = resolve("changed");
const AUTH = /^\/(identitytoolkit\.googleapis\.com|www\.googleapis\.com\/identitytoolkit|emulator)\//;

const leaveMarker = () => writeFileSync(MARKER, "");
const emit = Server.prototype.emit;

Server.prototype.emit = function (event, ...details) {
  if (event === "request") {
    const [request, response] = details;
    const [path] = request.url.split("?");
    if (path.endsWith("/triggers/stet-changed")) {
      leaveMarker();
      request.resume().on("end", () => response.end()); // No function has this name, so it is answered here.
      return true;
    }
    if (path.includes("/triggers/")) {
      // Firestore sends one event at a time, so while a function works on this one, any change would go unreported.
      const timer = setInterval(leaveMarker, 1000);
      response.on("close", () => clearInterval(timer));
    }
    // The one GET that changes an account is the link in an email.
    const isRead = request.method === "GET" ? path !== "/emulator/action" : path.endsWith("accounts:lookup");
    if (AUTH.test(path) && !isRead) response.on("close", leaveMarker);
  }
  return emit.call(this, event, ...details);
};
