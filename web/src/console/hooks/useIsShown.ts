import { useLayoutEffect, useRef } from "preact/hooks";

/** For after a wait: whether the component is still on screen, or its dialog was closed or its screen left. */
export function useIsShown(): () => boolean {
  const isShown = useRef(true);
  useLayoutEffect(
    () => () => {
      isShown.current = false;
    },
    [],
  );
  return () => isShown.current;
}
