import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { isFile } from "../files/disk.ts";
import { assetPath } from "../files/installation.ts";
import type { Language } from "../languages/language.ts";
import type { Example } from "../languages/parts.ts";
import { UsageError } from "../model/errors.ts";
import type { CourseFiles } from "./new-assignment.ts";

const SAMPLES: NonNullable<Example["samples"]> = {
  "off-by-one": ["< 18", "<= 18"],
  "other-prompt": ["Age: ", "What is your age? "],
};

/** A whole small assignment, which passes its own audit. */
export async function exampleDraft(id: string, language: Language, asNotebook = false): Promise<CourseFiles> {
  const example = asNotebook ? (await language.example()).notebook : await language.example();
  if (example === undefined) throw new UsageError(`Goldstar grades no notebooks in ${language.title}.`);
  const template = (name: string): string =>
    templateIn(`languages/${language.name}/example/${example.folder ?? ""}`, name);
  const { file } = example;
  const words = {
    ID: id,
    LANGUAGE: language.name,
    FILE: file,
    FUNCTION: example.function ?? "",
    SETTINGS: (example.settings ?? []).map((line) => `\n${line}`).join(""),
    STRUCTURE: example.structure ?? "",
  };
  const filled = (name: string): string =>
    template(name)
      .replace(/%PROBE ([\d ]+)%/g, (_, ages: string) =>
        ages
          .split(" ")
          .map((age) => `\n          ${example.show?.(age)}`)
          .join(""),
      )
      .replace(/%([A-Z]+)%/g, (_, word: keyof typeof words) => words[word]);
  const solution = template(file);
  return new Map([
    [`specs/${id}.yaml`, filled("spec.template")],
    [`reference/${id}/${file}`, solution],
    [`fixtures/${id}/handout.md`, filled("handout.md")],
    [`fixtures/${id}/starter/${file}`, template(`starter${extname(file)}`)],
    ...(example.inputs ?? []).map((name) => [`fixtures/${id}/inputs/${name}`, template(name)] as const),
    ...(example.starterInputs ?? []).map((name) => [`fixtures/${id}/starter/${name}`, template(name)] as const),
    ...Object.entries(example.samples ?? SAMPLES).map(
      ([name, [text, other]]) => [`fixtures/${id}/submissions/${name}/${file}`, solution.replace(text, other)] as const,
    ),
    [`fixtures/${id}/expected.yaml`, filled("expected.yaml")],
  ]);
}

function templateIn(folder: string, name: string): string {
  const own = assetPath(folder + name);
  return readFileSync(isFile(own) ? own : assetPath(`authoring/templates/${name}`), "utf8");
}
