/** The custom-elements analyzer and its own TypeScript, which only packing installs. */
import { pathToFileURL } from "node:url";
import { attributeName } from "../../widgets/state/store.ts";

const ANALYZER = "requirements/packing/node_modules/@custom-elements-manifest/analyzer";
const load = (file: string) => import(pathToFileURL(`${ANALYZER}/${file}`).href);

const { create, ts } = await load("index.js");
const { litPlugin } = await load("src/features/framework-plugins/lit/lit.js");

export interface Entry {
  name: string;
  description?: string;
  type?: { text: string };
}

export interface Member extends Entry {
  attribute?: string;
  readonly?: boolean;
}

/** An element's class, as the manifest has it. */
export interface Element extends Entry {
  tagName: string;
  members: Member[];
  attributes: (Entry & { fieldName?: string })[];
  events: Entry[];
}

/** As much of the compiler's symbols and types as is used here. */
interface Named {
  name: string;
  flags: number;
  declarations?: { kind: number; parameters: unknown[]; getSourceFile(): Source }[];
  getDocumentationComment(checker: unknown): unknown;
}
interface Type {
  flags: number;
  symbol?: Named;
  types?: Type[];
  isUnion(): boolean;
  getProperties(): Named[];
  getProperty(name: string): Named;
  getStringIndexType(): Type | undefined;
}
interface Syntax {
  name?: Syntax;
  members: Syntax[];
  modifiers?: Syntax[];
  getText(): string;
}
interface Source {
  fileName: string;
}

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const program = ts.createProgram(
  ["web/fitscope.ts", "web/runtime/assets.d.ts"],
  ts.convertCompilerOptionsFromJson(config.compilerOptions, ".").options,
);
const checker = program.getTypeChecker();
const modules: Source[] = program
  .getSourceFiles()
  .filter(({ fileName }: Source) => /(^|\/)web\/widgets\//.test(fileName));

/** A field marked `@attribute()` has an attribute, as one marked with Lit's `@property()` does. */
const attributeFields = {
  name: "attribute-fields",
  analyzePhase({ node, moduleDoc }: { node: Syntax; moduleDoc: { declarations: Element[] } }) {
    if (!ts.isClassDeclaration(node)) return;
    const element = moduleDoc.declarations.find(({ name }) => name === node.name?.getText());
    for (const field of node.members) {
      if (!field.modifiers?.some((modifier) => modifier.getText().startsWith("@attribute(")))
        continue;
      const member = element?.members.find(({ name }) => name === field.name?.getText());
      if (!element || !member) continue;
      const { name: fieldName, description } = member;
      member.attribute = attributeName(fieldName);
      element.attributes ??= [];
      element.attributes.push({ name: member.attribute, description, fieldName });
    }
  },
};

export const elements: Element[] = create({ modules, plugins: [...litPlugin(), attributeFields] })
  .modules.flatMap((module: { declarations: Element[] }) => module.declarations)
  .filter(({ tagName }: Element) => tagName);

export const docComment = (text?: string): string => (text ? `/** ${text} */\n` : "");

function spellProperty(property: Named): string {
  const comment = docComment(ts.displayPartsToString(property.getDocumentationComment(checker)));
  const optional = property.flags & ts.SymbolFlags.Optional ? "?" : "";
  const type = spell(checker.getTypeOfSymbol(property));
  return `${comment}${JSON.stringify(property.name)}${optional}: ${type};\n`;
}

/** A type written out in full, so that it names nothing of ours or of a library's. */
function spell(type: Type): string {
  if (type.types) {
    const parts = type.types.map(spell).join(type.isUnion() ? " | " : " & ");
    return parts.replace("false | true", "boolean");
  }
  if (!(type.flags & ts.TypeFlags.Object)) return checker.typeToString(type);
  const items = (): string[] => checker.getTypeArguments(type).map(spell);
  if (checker.isTupleType(type)) return `[${items().join(", ")}]`;
  const home = type.symbol?.declarations?.[0].getSourceFile();
  if (home && program.isSourceFileDefaultLibrary(home) && type.symbol?.name !== "__type") {
    return type.symbol?.name + (items().length ? `<${items().join(", ")}>` : "");
  }
  const values = type.getStringIndexType();
  if (values) return `Record<string, ${spell(values)}>`;
  return `{\n${type.getProperties().map(spellProperty).join("")}}`;
}

/** The types that an element's property gives and, where it has a setter, takes. */
export function typesOf(element: Element, name: string): { gives: string; takes?: string } {
  const symbol = modules
    .flatMap((module): Named[] => checker.getExportsOfModule(checker.getSymbolAtLocation(module)))
    .find((exported) => exported.name === element.name);
  const property: Named = checker.getDeclaredTypeOfSymbol(symbol).getProperty(name);
  const setter = property.declarations?.find(({ kind }) => kind === ts.SyntaxKind.SetAccessor);
  return {
    gives: spell(checker.getTypeOfSymbol(property)),
    takes: setter && spell(checker.getTypeAtLocation(setter.parameters[0])),
  };
}

/** Declarations, laid out by the compiler. */
export const printed = (code: string): string =>
  ts.createPrinter().printFile(ts.createSourceFile("printed.d.ts", code, ts.ScriptTarget.Latest));
