// The form in which a student types a run for `explain`.

import { find, fromTemplate } from "../dom";

export class Question {
  readonly form = fromTemplate<HTMLFormElement>("#question");
  private readonly lists = [...this.form.querySelectorAll<HTMLInputElement>("input:not([type])")];

  constructor(onSubmit: (lists: Record<string, string>) => void) {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const filled = this.lists.filter((input) => input.value.trim() !== "");
      onSubmit(Object.fromEntries(filled.map((input) => [input.name, input.value])));
    });
  }

  get triesAll(): boolean {
    return find<HTMLInputElement>("[name=all]", this.form).checked;
  }

  show(lists: Record<string, string>): void {
    for (const input of this.lists) input.value = lists[input.name] ?? "";
  }
}
