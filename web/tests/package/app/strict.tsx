/** The docs' React component in StrictMode, with a button that takes it away. */
import { StrictMode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { Note } from "./Note.js";
import { content, copy, stet } from "./signedIn.js";

function App() {
  const [isOpen, setIsOpen] = useState(true);
  const [mounts, setMounts] = useState(0);
  useEffect(() => setMounts((count) => count + 1), []);
  return (
    <>
      {isOpen && <Note stet={stet} copy={copy} html={content} />}
      <p>Effects run: {mounts}</p>
      <button type="button" onClick={() => setIsOpen(!isOpen)}>
        {isOpen ? "Close" : "Open"}
      </button>
    </>
  );
}

createRoot(document.querySelector("#note") as Element).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
