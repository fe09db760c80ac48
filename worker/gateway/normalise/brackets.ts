/** Follows the brackets of JSON that comes in fragments, so that none has to be read twice. */
export class Brackets {
  /** The text so far ends with a whole object. */
  areClosed = false;
  #open = 0;
  #place: "outside" | "in string" | "escaped" = "outside";

  feed(more: string): this {
    for (const character of more) {
      if (this.#place === "outside") this.#takeMark(character);
      else if (this.#place === "escaped") this.#place = "in string";
      else if (character === "\\") this.#place = "escaped";
      else if (character === '"') this.#place = "outside";
    }
    return this;
  }

  #takeMark(character: string): void {
    if (character === '"') this.#place = "in string";
    if (character === "{" || character === "[") this.#open++;
    if (character === "}" || character === "]") this.#open--;
    if (character.trim() !== "") this.areClosed = character === "}" && this.#open <= 0;
  }
}
