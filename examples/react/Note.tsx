// Writing suggestions in a Tiptap editor, in React. `stet` and `copy` are made as docs/writing.md shows.
// The assistant is made and closed in one effect, because StrictMode runs each effect twice.
import { EditorContent, useEditor } from "@tiptap/react";
import { StarterKit } from "@tiptap/starter-kit";
import { useEffect, useState } from "react";
import { Assistant, type AssistantState, type DocumentView, type Stet } from "stet-client";
import { suggestions } from "stet-client/prosemirror";

export function Note({ stet, copy, html }: { stet: Stet; copy: DocumentView; html: string }) {
  const editor = useEditor({ extensions: [StarterKit], content: html });
  const [state, setState] = useState<AssistantState>();

  useEffect(() => {
    if (editor.isDestroyed) return;
    const assistant = new Assistant(stet, copy);
    const unsubscribe = assistant.subscribe(setState);
    editor.registerPlugin(suggestions(assistant), (plugin, others) => [plugin, ...others]);
    return () => {
      unsubscribe();
      editor.unregisterPlugin("stet");
      void assistant.close();
    };
  }, [editor, stet, copy]);

  const error = Object.values(state?.errors ?? {}).find(Boolean);
  return (
    <>
      <EditorContent editor={editor} />
      <p role="status">{error?.message ?? (state?.isSaved ? "Saved" : "Saving…")}</p>
    </>
  );
}
