import { render } from "preact";
import { App } from "./App.tsx";
import { engines } from "./engines.ts";

engines.main.warmUp();
render(<App />, document.getElementById("app")!);
