/** A rich editor with every kind of node that moves a position away from its offset in the text. */
import { Editor, Extension, Node } from "@tiptap/core";
import { Mention } from "@tiptap/extension-mention";
import { TableKit } from "@tiptap/extension-table";
import { StarterKit } from "@tiptap/starter-kit";
import { Assistant } from "stet-client";
import { suggestions } from "stet-client/prosemirror";
import { content, copy, stet } from "./signedIn.js";

const assistant = new Assistant(stet, copy);

const Aside = Node.create({
  name: "aside",
  group: "inline",
  inline: true,
  content: "text*",
  parseHTML: () => [{ tag: "small" }],
  renderHTML: () => ["small", 0],
});

const editor = new Editor({
  element: document.querySelector("#note"),
  content,
  editorProps: { attributes: { role: "textbox", "aria-label": "Note" } },
  extensions: [
    StarterKit.configure({ trailingNode: false }),
    Mention,
    TableKit,
    Aside,
    Extension.create({ name: "stet", priority: 1000, addProseMirrorPlugins: () => [suggestions(assistant)] }),
  ],
});

Object.assign(window, { editor, assistant });
