import type { ComponentChildren, JSX } from "preact";

interface FileButtonProps {
  accept?: string;
  multiple?: boolean;
  primary?: boolean;
  onChoose: (files: File[]) => void;
  children: ComponentChildren;
}

export function FileButton({ accept, multiple, primary, onChoose, children }: FileButtonProps): JSX.Element {
  return (
    <label class={primary ? "button primary" : "button"} style={{ position: "relative" }}>
      {children}
      <input
        class="visually-hidden"
        type="file"
        accept={accept}
        multiple={multiple}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onChoose([...currentTarget.files]);
          // So that the same file can be chosen again once it is mended.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
