import type { JSX } from "preact";
import type { CompareSettings } from "../../engine/analysis/compare.ts";
import { limits } from "../../engine/cohort.ts";
import { kernelVariants, mixtureModels, parseEmbedding } from "../../engine/compare/methods.ts";
import { analysis } from "../state.ts";
import { CheckboxField, NumberField, SelectField } from "../ui/fields.tsx";
import { MultiChoiceField } from "../ui/MultiChoiceField.tsx";
import { change } from "./GridFields.tsx";

type NumberSetting = {
  [Name in keyof CompareSettings]-?: CompareSettings[Name] extends number ? Name : never;
}[keyof CompareSettings];

interface NumberSettingProps {
  name: NumberSetting;
  label: string;
  help?: string;
  hint?: string;
  min: number;
  max: number;
  whole?: boolean;
}

export function NumberSetting({ name, ...field }: NumberSettingProps): JSX.Element {
  return (
    <NumberField
      {...field}
      value={analysis.value.compare[name]}
      onChange={(value) => change({ [name]: value })}
    />
  );
}

const asChoices = <Name extends string>(names: readonly Name[]) =>
  names.map((name) => ({ value: name, label: name }));

/** The settings of the methods and embeddings in the grid. */
export function MethodFields(): JSX.Element {
  const settings = analysis.value.compare;
  const used = new Set<string>([
    ...settings.methods,
    ...settings.embeddings.map((name) => parseEmbedding(name).family),
  ]);
  return (
    <>
      {(used.has("kmeans") || used.has("kernel-kmeans")) && (
        <>
          <NumberSetting
            name="kmeansStarts"
            label="k-means starts"
            help="The best of this many random starts is kept."
            min={1}
            max={100_000}
            whole
          />
          <NumberSetting
            name="kmeansIterations"
            label="k-means steps at most"
            help="A start ends earlier once its centres stop moving."
            min={1}
            max={100_000}
            whole
          />
        </>
      )}
      {used.has("gmm") && (
        <>
          <MultiChoiceField
            label="Mixture models"
            help="With none ticked, all that suit the data are tried."
            choices={asChoices(mixtureModels)}
            value={settings.mixtureModels}
            onChange={(models) => change({ mixtureModels: models })}
          />
          <CheckboxField
            label="Steady mixtures with a prior"
            help="Keeps a cluster from shrinking onto a few samples."
            value={settings.mixturePrior}
            onChange={(on) => change({ mixturePrior: on })}
          />
        </>
      )}
      {used.has("kernel-kmeans") && (
        <SelectField
          label="Kernel k-means start"
          help="How the first clusters are found."
          choices={asChoices(kernelVariants)}
          value={settings.kernelVariant}
          onChange={(variant) => change({ kernelVariant: variant })}
        />
      )}
      {used.has("louvain") && (
        <>
          <NumberSetting
            name="louvainNeighbours"
            label="Louvain neighbours"
            help="More gives fewer, larger clusters."
            min={1}
            max={limits.samples}
            whole
          />
          <NumberSetting
            name="louvainResolution"
            label="Louvain resolution"
            help="Higher gives more clusters."
            min={0.001}
            max={1000}
          />
        </>
      )}
      {used.has("umap") && (
        <>
          <NumberSetting
            name="umapNeighbours"
            label="UMAP neighbours"
            help="More favours the broad structure over the local."
            min={2}
            max={limits.samples}
            whole
          />
          <NumberSetting
            name="umapMinDistance"
            label="UMAP minimum distance"
            help="Smaller packs similar samples more tightly."
            min={0}
            max={1}
          />
        </>
      )}
      {used.has("tsne") && (
        <NumberSetting
          name="perplexity"
          label="t-SNE perplexity"
          help="Needs three times as many samples."
          min={1}
          max={limits.samples}
        />
      )}
    </>
  );
}
