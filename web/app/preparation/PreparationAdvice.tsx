import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Advice } from "../../engine/preparation/advice.ts";
import { engines } from "../engines.ts";
import { analysis, cohort } from "../state.ts";
import { AdviceNotices } from "./AdviceNotices.tsx";

/** Warns, beside a result, of values that need preparing. Shows nothing otherwise. */
export function PreparationAdvice(): JSX.Element {
  const [advice, setAdvice] = useState<Advice[]>([]);
  const [loaded, { preparation }] = [cohort.value, analysis.value];
  useEffect(() => {
    let isCurrent = true;
    setAdvice([]);
    // The pause lets the view's own call go first. Cancelling would end the worker and lose its cached tree,
    // so a stale answer is only ignored. A preparation that fails is reported by the view.
    const timer = setTimeout(() => {
      if (!loaded) return;
      engines.main.call("advise", { cohort: loaded, analysis: { preparation } }).then(
        (answer) => isCurrent && setAdvice(answer),
        () => undefined,
      );
    }, 100);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [loaded, preparation]);
  return <AdviceNotices advice={advice} />;
}
