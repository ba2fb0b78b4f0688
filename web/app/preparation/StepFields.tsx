import type { JSX } from "preact";
import {
  defaultNeighbours,
  stepKind,
  stepsFor,
  stepValue,
  withSteps,
  type PreparationStep,
} from "../../engine/analysis/preparation.ts";
import { limits } from "../../engine/cohort.ts";
import {
  imputations,
  isImputation,
  preparationSteps,
  type StepName,
} from "../../engine/preparation/steps.ts";
import { analysis, updateSettings } from "../state.ts";
import { CheckboxField, NumberField, SelectField } from "../ui/fields.tsx";

interface StepFieldsProps {
  /** The layer whose steps are shown. */
  layer: string;
  layers: string[];
}

/** The steps of one layer. */
export function StepFields({ layer, layers }: StepFieldsProps): JSX.Element {
  const { steps } = analysis.value.preparation;
  const own = stepsFor(steps, layer);
  const find = (name: StepName) => own.find(({ step }) => stepKind(step) === stepKind(name));
  const valueOf = (name: StepName) => find(name) && stepValue(find(name)!);
  /** The steps with each layer's spelt out, so that one layer's can change alone. */
  const spelt = (stepsOf: (name: string) => PreparationStep[]): PreparationStep[] =>
    layers.flatMap((name) => stepsOf(name).map((step) => ({ ...step, layer: name })));
  const all = spelt((name) => stepsFor(steps, name));
  const save = (changed: PreparationStep[]): void => updateSettings("preparation", { steps: changed });
  const set = (step: StepName, value?: number): void =>
    save(withSteps(all, [{ step, layer, ...(value !== undefined && { value }) } as PreparationStep]));
  const remove = (name: StepName): void =>
    save(all.filter((step) => step.layer !== layer || stepKind(step.step) !== stepKind(name)));

  const toggle = (name: StepName): JSX.Element => (
    <CheckboxField
      {...preparationSteps[name]}
      value={find(name) !== undefined}
      onChange={(on) => (on ? set(name) : remove(name))}
    />
  );
  const optional = (name: StepName) => ({
    value: valueOf(name),
    placeholder: "keep all",
    min: 0,
    onChange: (value: number) => set(name, value),
    onClear: () => remove(name),
  });
  const imputation = own.map(({ step }) => step).find(isImputation);
  const missing = valueOf("max-missing");
  const shared = spelt(() => own);
  const isShared = layers.every(
    (name) => JSON.stringify(stepsFor(all, name)) === JSON.stringify(stepsFor(shared, name)),
  );
  return (
    <>
      {toggle("cpm")}
      {toggle("log2")}
      {find("log2") && (
        <NumberField
          label="Add before log2"
          hint="Added to every value first, so that zeros have a logarithm."
          {...optional("log2")}
          placeholder="1 if there are zeros"
          onClear={() => set("log2")}
        />
      )}
      {toggle("z-score")}
      <NumberField
        label="Keep features missing in at most (%)"
        hint="Features that are missing in more of the samples are removed."
        {...optional("max-missing")}
        max={100}
        value={missing === undefined ? undefined : Number((100 * missing).toPrecision(12))}
        onChange={(percent) => set("max-missing", Number((percent / 100).toPrecision(12)))}
      />
      <NumberField
        label="Keep features with variance above"
        hint="Features that vary less are removed; 0 removes the constant ones."
        {...optional("min-variance")}
      />
      <NumberField
        label="Keep this many, the most variable"
        hint="Only the features with the largest variance are kept."
        {...optional("most-variable")}
        min={1}
        max={limits.values}
        whole
      />
      <SelectField
        label="Fill missing values with"
        help={imputation && preparationSteps[imputation].help}
        hint={imputation ? undefined : "How gaps in the omics are filled before any analysis."}
        choices={[
          { value: undefined, label: "Nothing: leave them missing" },
          ...imputations.map((value) => ({ value, label: preparationSteps[value].label })),
        ]}
        value={imputation}
        onChange={(name) =>
          name ? set(name, name === "knn" ? defaultNeighbours : undefined) : remove("median")
        }
      />
      {imputation === "knn" && (
        <NumberField
          label="Neighbours"
          hint="A gap gets the feature's mean in this many of the nearest samples that have it."
          value={valueOf("knn")}
          min={1}
          max={limits.samples}
          whole
          onChange={(count) => set("knn", count)}
        />
      )}
      {!isShared && (
        <button type="button" onClick={() => save(shared)}>
          Use these steps for every layer
        </button>
      )}
    </>
  );
}
