import type {
  Function as FunctionNode,
  ParameterDefaultOperation,
  ParameterExpansionPart,
  SyntaxNode,
} from "unbash";
import { DANGERS } from "./dangers.ts";
import type { Effect } from "./effects.ts";
import { isGatehouseVariable } from "./variables.ts";
import { isFolderVariable } from "./words.ts";

/** Bash evaluates a variable's text in arithmetic, and runs any `$(…)` in a subscript there. */
const EVALUATES: Effect = {
  kind: "indirection",
  reason: "It evaluates a variable's text, which can run a command.",
};

const NUMERIC_TESTS = ["-eq", "-ne", "-lt", "-le", "-gt", "-ge"];

/** What a piece of syntax does by itself, apart from the commands in it. */
export function effectsOfSyntax(node: SyntaxNode): Effect[] {
  const ofElement = node.type === "ParameterExpansion" ? effectOfElement(node) : undefined;
  return [effectOfNode(node), ofElement].filter((effect) => effect !== undefined);
}

function effectOfNode(node: SyntaxNode): Effect | undefined {
  switch (node.type) {
    case "Function":
      return forksItself(node)
        ? { kind: "danger", finding: DANGERS.forkBomb }
        : { kind: "indirection", reason: `It defines what ${node.name.text} runs.` };
    case "For":
    case "Select":
    case "Coproc":
      return node.name && { kind: "variable", name: node.name.text, exported: false };
    case "FileDescriptorVariable":
      return { kind: "variable", name: node.name, exported: false };
    case "Word":
      // Before a redirect, Bash takes `{a[i]}` for a variable to keep the descriptor in. The parser does not.
      return /^\{\w+\[.*\]\}$/s.test(node.text) ? EVALUATES : undefined;
    case "SimpleExpansion":
      return effectOfReading(node.text.slice(1));
    case "ParameterExpansion":
      return effectOfReading(node.parameter) ?? effectOfExpansion(node);
    case "ArithmeticWord":
      return evaluating(node.value);
    case "ArithmeticCommandExpansion":
      return EVALUATES;
    case "Assignment":
      return node.value.type === "ArrayValue" && node.text.includes("]")
        ? EVALUATES
        : evaluating(node.index?.text);
    case "Slice":
      return evaluating(node.offset.text, node.length?.text);
    case "TestBinary":
      return NUMERIC_TESTS.includes(node.operator) ? evaluating(node.left.text, node.right.text) : undefined;
    case "TestUnary":
      return node.operator === "-v" || node.operator === "-R" ? EVALUATES : undefined;
    default:
      return undefined;
  }
}

function effectOfReading(variable: string): Effect | undefined {
  return isGatehouseVariable(variable) ? { kind: "danger", finding: DANGERS.gatehouseVariable } : undefined;
}

function effectOfExpansion({
  parameter,
  prefix,
  index,
  operation,
}: ParameterExpansionPart): Effect | undefined {
  if (prefix === "!" || operation?.type === "Transform" || operation?.type === "Unknown") return EVALUATES;
  const ofDefault = operation?.type === "Default" ? effectOfDefault(parameter, operation) : undefined;
  return evaluating(index?.text) ?? ofDefault;
}

function effectOfDefault(name: string, { operator, operand }: ParameterDefaultOperation): Effect | undefined {
  if (operator.endsWith("=")) return { kind: "variable", name, exported: false };
  const meansTheSame = name === "TMPDIR" && /^(\/var)?\/tmp\/?$/.test(operand.value);
  return operator.endsWith("-") && isFolderVariable(name) && !meansTheSame
    ? { kind: "fallback", name }
    : undefined;
}

/** An element may be the variable's whole value, as `${HOME[-1]}` is, or empty, as `${HOME[1]}` is. */
function effectOfElement({ parameter, index }: ParameterExpansionPart): Effect | undefined {
  const isWhole = /^[0@*]$/.test(index?.text ?? "0");
  return !isWhole && isFolderVariable(parameter) ? { kind: "fallback", name: parameter } : undefined;
}

function evaluating(...expressions: (string | undefined)[]): Effect | undefined {
  return expressions.every((text = "") => /^([-\d ]*|[@*]|\$[?#])$/.test(text)) ? undefined : EVALUATES;
}

/** Whether it starts copies of itself, in a pipeline or in the background, with no condition to end it. */
function forksItself({ name, body }: FunctionNode): boolean {
  if (body.type !== "BraceGroup" && body.type !== "Subshell") return false;
  return body.body.commands.some(({ command, background }) => {
    const concurrent = command.type === "Pipeline" ? command.commands : background ? [command] : [];
    return concurrent.some((stage) => stage.type === "Command" && stage.name?.text === name.text);
  });
}
