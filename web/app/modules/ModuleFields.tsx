import type { JSX } from "preact";
import { mostNetworkGenes, type ModuleSettings } from "../../engine/analysis/modules.ts";
import type { Cohort } from "../../engine/cohort.ts";
import { allLayers } from "../../engine/preparation/find-layer.ts";
import { analysis, updateSettings } from "../state.ts";
import { CheckboxField, NumberField, SelectField } from "../ui/fields.tsx";

const change = (changes: Partial<ModuleSettings>): void => updateSettings("modules", changes);

const correlations = [
  { value: "spearman", label: "Spearman" },
  { value: "pearson", label: "Pearson" },
] as const;

function DetectionFields(): JSX.Element {
  const { genes, correlation, threshold, power, minSize, mergeAbove } = analysis.value.modules;
  return (
    <>
      <NumberField
        label="Most variable genes"
        help="The network is built on this many, up to 10,000."
        min={2}
        max={mostNetworkGenes}
        whole
        value={genes}
        onChange={(next) => change({ genes: next })}
      />
      <SelectField
        label="Correlation"
        help="Spearman's is less swayed by outliers."
        choices={correlations}
        value={correlation}
        onChange={(next) => change({ correlation: next })}
      />
      <NumberField
        label="Link genes above"
        help="In absolute correlation. Lower gives larger modules."
        min={0}
        max={0.999}
        disabled={power !== undefined}
        value={threshold}
        onChange={(next) => change({ threshold: next })}
      />
      <NumberField
        label="Or weight links by a power"
        help="Of the absolute correlation, as in WGCNA. It is slower."
        placeholder="such as 6"
        min={1}
        max={50}
        whole
        value={power}
        onChange={(next) => change({ power: next })}
        onClear={() => change({ power: undefined })}
      />
      <NumberField
        label="Smallest module"
        help="In genes."
        min={2}
        max={mostNetworkGenes}
        whole
        value={minSize}
        onChange={(next) => change({ minSize: next })}
      />
      <NumberField
        label="Join modules that correlate above"
        help="By their eigengenes; 1 joins none."
        min={0}
        max={1}
        value={mergeAbove}
        onChange={(next) => change({ mergeAbove: next })}
      />
    </>
  );
}

/** How the modules and their eigengenes are worked out. */
export function ModuleFields({ cohort }: { cohort: Cohort }): JSX.Element {
  const { layer, sets, standardise } = analysis.value.modules;
  const layers = allLayers(cohort).map(({ name }) => ({ value: name, label: name }));
  return (
    <>
      {layers.length > 1 && (
        <SelectField
          label="Genes of"
          help="The layer that the modules are in."
          choices={layers}
          value={layer ?? layers[0].value}
          onChange={(name) => change({ layer: name })}
        />
      )}
      {sets === undefined && <DetectionFields />}
      <CheckboxField
        label="Standardise genes, as WGCNA does"
        help="Otherwise variable genes count for more in an eigengene."
        value={standardise}
        onChange={(next) => change({ standardise: next })}
      />
    </>
  );
}
