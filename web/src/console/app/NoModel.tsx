import type { ComponentChildren } from "preact";
import { Fold } from "../ui/Fold";
import { Notice } from "../ui/Notice";
import { useSignedIn } from "./context";

/** Shown only when no model is configured. `children` say what that means on this screen. */
export function NoModel({ saysHow = true, children }: { saysHow?: boolean; children: ComponentChildren }) {
  const { hasModel, isLocal } = useSignedIn();
  if (hasModel) return null;
  return (
    <Notice>
      <p>
        <strong>No model is configured.</strong> {children}
      </p>
      {saysHow && (
        <Fold summary="How to add one">
          {isLocal ? (
            <p>
              Stop Stet, set <code>OPENAI_API_KEY</code> in the terminal, and start it again.
            </p>
          ) : (
            <p>
              Run <code>firebase functions:secrets:set OPENAI_API_KEY</code>, and deploy again.
            </p>
          )}
          <p>
            For Ollama, llama.cpp or another compatible server, set <code>OPENAI_BASE_URL</code> and{" "}
            <code>STET_MODEL</code>.
          </p>
        </Fold>
      )}
    </Notice>
  );
}
