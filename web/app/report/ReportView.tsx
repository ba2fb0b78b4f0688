import { computed, signal, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { gatherReport, type Ask, type ReportContent } from "../../report/content.ts";
import { methodsText } from "../../report/methods/methods.ts";
import { renderReport } from "../../report/report.ts";
import { isFitting } from "../compare/runs.ts";
import { engines } from "../engines.ts";
import { title } from "../project/status.ts";
import { TitleField } from "../project/TitleField.tsx";
import { currentWork } from "../project/work.ts";
import { cohort } from "../state.ts";
import { Follower } from "../subgroups/follower.ts";
import { followSettings, stability, subgroups } from "../subgroups/runs.ts";
import { followValidation, secondCohort, validation } from "../subgroups/validation.ts";
import { DownloadButton } from "../ui/DownloadButton.tsx";
import { CheckboxField } from "../ui/fields.tsx";
import { Section, Workbench } from "../ui/layout.tsx";
import { Notice } from "../ui/Notice.tsx";
import { TaskStatus } from "../ui/TaskStatus.tsx";
import "./ReportView.css";

const identifiers = signal(false);
const work = computed(() => cohort.value && currentWork());

/** What the report waits for. One that fails or is cancelled is left out of it. */
const awaited = [
  { follower: subgroups, label: "Growing the tree" },
  { follower: stability, label: "Measuring stability" },
  { follower: secondCohort, label: "Reading the second cohort" },
  { follower: validation, label: "Retesting the findings" },
];

const content = new Follower<ReportContent>(
  () => [work.value],
  ({ signal, onProgress }) => {
    const ask = ((name, request) => engines.main.call(name, request as never, { signal, onProgress })) as Ask;
    return gatherReport(ask, work.value!);
  },
);

function follow(): void {
  if (!cohort.value) return;
  followSettings();
  followValidation();
  if (!isFitting.value && awaited.every(({ follower }) => follower.task.status.value !== "running"))
    content.follow();
}

function CopyMethods({ gathered }: { gathered?: ReportContent }): JSX.Element {
  const outcome = useSignal("");
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(methodsText(gathered!));
  }
  const tell = (text: string) => (): void => void (outcome.value = text);
  useEffect(tell(""), [gathered]);
  const blocked = "The browser blocks copying here. Click the paragraph in the report to select it.";
  return (
    <>
      <button
        type="button"
        disabled={!gathered}
        onClick={() => void copy().then(tell("Copied, with its references."), tell(blocked))}
      >
        Copy the methods paragraph
      </button>
      <p class="caption" role="status">
        {outcome.value}
      </p>
    </>
  );
}

export function ReportView(): JSX.Element {
  useSignalEffect(follow);
  // Asked for anew at each visit, so that one cohort's choice never carries over to another's report.
  useEffect(() => () => void (identifiers.value = false), []);
  const frame = useRef<HTMLIFrameElement>(null);
  const gathered = content.current.value;
  const html = useMemo(() => {
    if (!gathered) return undefined;
    const titled = { ...gathered, work: { ...gathered.work, title: title.value || undefined } };
    return renderReport(document.implementation.createHTMLDocument(), titled, {
      identifiers: identifiers.value,
    });
  }, [gathered, identifiers.value, title.value]);
  const settings = (
    <Section title="Report" open>
      <TitleField />
      <CheckboxField
        label="Include sample identifiers"
        help="Lists each sample's clusters, and names the samples in the notes on reading."
        value={identifiers.value}
        onChange={(next) => (identifiers.value = next)}
      />
      <DownloadButton file={`${title.value || "report"}.html`} disabled={!html} content={() => html!}>
        Save the report
      </DownloadButton>
      <button type="button" disabled={!html} onClick={() => frame.current?.contentWindow?.print()}>
        Print, or save as PDF
      </button>
      <CopyMethods gathered={gathered} />
      <p class="caption">
        One file that opens in any browser, offline. It follows the Subgroups and Compare views as you left
        them.
      </p>
    </Section>
  );
  return (
    <Workbench pinned settings={settings}>
      {awaited.map(({ follower, label }) => (
        <TaskStatus key={label} task={follower.task} label={label} onRetry={follower.run} />
      ))}
      {isFitting.value && <Notice>The report waits for the comparison that is running.</Notice>}
      <TaskStatus task={content.task} label="Writing the report" onRetry={content.run} />
      {html && (
        <iframe
          ref={frame}
          class="report-preview"
          title="The report"
          sandbox="allow-same-origin allow-modals"
          srcdoc={html}
        />
      )}
    </Workbench>
  );
}
