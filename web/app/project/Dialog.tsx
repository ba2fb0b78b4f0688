import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface DialogProps {
  heading: string;
  /** Called on Escape. */
  onClose: () => void;
  children: ComponentChildren;
}

/** Modal for as long as it is mounted. */
export function Dialog({ heading, onClose, children }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current!;
    dialog.showModal();
    // Closing it gives the focus back.
    return () => dialog.close();
  }, []);
  return (
    <dialog ref={element} class="project-dialog" aria-label={heading} onCancel={onClose}>
      <div class="stack">
        <h2>{heading}</h2>
        {children}
      </div>
    </dialog>
  );
}
