import type { JSX } from "preact";
import { TextField } from "../ui/fields.tsx";
import { title } from "./status.ts";

export function TitleField(): JSX.Element {
  return (
    <TextField
      label="Title"
      help="Heads the report, and names the saved files."
      value={title.value}
      onChange={(text) => (title.value = text)}
    />
  );
}
