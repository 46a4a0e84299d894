// Practice: the student picks each next visit. The engine gives the choices, the verdicts and the reasons.

import { make } from "../dom";
import type { Turn } from "../engine/messages";

const INVITATION = "Choose a state. You are told at once whether it is right, and why.";

export class Practice {
  private readonly question = make("h2", { tabIndex: -1 });
  private readonly choices = make("div", { className: "tools choices", role: "group", ariaLabel: "Choices" });
  private readonly verdict = make("p", { className: "verdict", role: "status" }, INVITATION);
  private readonly visited = make("p");
  private readonly score = make("span", { className: "help" });
  private readonly hints = make("input", { type: "checkbox", onchange: () => this.showHints() });
  private readonly picture = make("img", { alt: "The search so far" });
  private answered = 0;
  private rightAtOnce = 0;

  readonly element = make(
    "div",
    { className: "practice" },
    this.question,
    this.choices,
    this.verdict,
    this.picture,
    this.visited,
    make(
      "div",
      { className: "tools" },
      make("button", { onclick: () => this.startAgain() }, "Start again"),
      make("label", {}, this.hints, "Show depth, g and h"),
      this.score,
    ),
  );

  /** `goTo` asks for the turn after that many visits, which then comes to `show`. */
  constructor(private readonly goTo: (done: number) => void) {}

  reset(): void {
    this.answered = this.rightAtOnce = 0;
    this.score.textContent = "";
    Object.assign(this.verdict, { className: "verdict", textContent: INVITATION });
  }

  show(turn: Turn): void {
    const hadFocus = this.choices.contains(document.activeElement);
    const done = turn.visited.length;
    let [mistakes, isAnswered] = [0, false];
    const buttons = turn.choices.map(({ state, hint, is_right: isRight, why }) => {
      const button = make("button", {}, state ?? "None: the search ends", ...(hint ? [make("small", {}, hint)] : []));
      button.addEventListener("click", () => {
        if (isAnswered) return;
        this.verdict.className = `verdict ${isRight ? "good" : "bad"}`;
        this.verdict.textContent = `${isRight ? "Right" : "Not right"}: ${why}.`;
        if (!isRight) {
          mistakes++;
          button.className = "bad";
          return;
        }
        isAnswered = true;
        this.answered++;
        if (mistakes === 0) this.rightAtOnce++;
        this.score.textContent = `${this.rightAtOnce} of ${this.answered} right at the first try`;
        if (state === null) this.finish();
        else this.goTo(done + 1);
      });
      return button;
    });
    this.question.textContent = `Step ${done + 1}: which state is visited next?`;
    this.choices.replaceChildren(...buttons);
    this.visited.textContent = `Visited so far: ${turn.visited.join(", ")}`;
    // As an image, the SVG cannot run a script.
    this.picture.src = `data:image/svg+xml,${encodeURIComponent(turn.picture)}`;
    this.showHints();
    if (hadFocus) this.question.focus({ preventScroll: true });
  }

  private finish(): void {
    this.question.textContent = "You have finished the search.";
    this.choices.replaceChildren();
    this.question.focus({ preventScroll: true });
  }

  private startAgain(): void {
    this.reset();
    this.goTo(1);
  }

  private showHints(): void {
    for (const hint of this.choices.querySelectorAll("small")) hint.hidden = !this.hints.checked;
  }
}
