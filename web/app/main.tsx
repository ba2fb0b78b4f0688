import { engines } from "./engines.ts";

engines.main.warmUp();
