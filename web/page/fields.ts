// Controls that are named as the command's flags are.

import { make, unfold } from "./dom";
import { valuesOf } from "./jobs";
import type { Settings } from "./jobs";
import { isSame } from "./same";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function isSwitch(control: Control): control is HTMLInputElement {
  return control instanceof HTMLInputElement && control.type === "checkbox";
}

/** Each line of a text area is a value of its own. */
function valuesIn(control: Control): string[] {
  if (isSwitch(control) && !control.checked) return [];
  const lines = control.value.split("\n").map((value) => value.trim());
  return lines.filter(Boolean);
}

function put(control: Control, values: string[]): void {
  const value = values.join(control instanceof HTMLTextAreaElement ? "\n" : ",");
  if (isSwitch(control)) {
    const isOn = control.value === "yes" && values.length > 0 && !/^(no|false|off|0)$/i.test(value);
    control.checked = isOn || values.includes(control.value);
  } else if (control instanceof HTMLSelectElement) {
    // A link may hold a value that is not offered, and it must not pass for one that is.
    control.querySelector("[data-borrowed]")?.remove();
    const isOffered = [...control.options].some((option) => option.value === value);
    if (!isOffered && value) control.append(make("option", { "data-borrowed": "" }, value));
    control.value = value;
    control.selectedIndex = Math.max(0, control.selectedIndex);
  } else control.value = value;
}

export class Fields {
  constructor(private readonly root: HTMLElement) {}

  private controls(name?: string): Control[] {
    const all = [...this.root.querySelectorAll<Control>("[name]:not([type=radio])")];
    return all.filter((control) => name === undefined || control.name === name);
  }

  control(name: string): Control | undefined {
    return this.controls(name)[0];
  }

  /** The settings that have a control here. */
  own(settings: Settings): Settings {
    return settings.filter(([name]) => this.control(name));
  }

  others(settings: Settings): Settings {
    return settings.filter(([name]) => !this.control(name));
  }

  /** The words beside a control, or above a group of them. */
  label(name: string): string | undefined {
    const [first, second] = this.controls(name);
    const words = second
      ? first?.closest("fieldset")?.querySelector("legend")
      : first?.labels?.[0]?.querySelector("span");
    return words?.textContent ?? undefined;
  }

  /** A setting as its control shows it: “Combine: Multiply”. */
  inWords(name: string, value?: string): string | undefined {
    const [label, control] = [this.label(name), this.control(name)];
    if (value === undefined || (control && isSwitch(control) && value === "yes")) return label;
    const options = control instanceof HTMLSelectElement ? [...control.options] : [];
    return label && `${label}: ${options.find((option) => option.value === value)?.text ?? value}`;
  }

  read(): Settings {
    return this.controls().flatMap((control) => valuesIn(control).map((value): Settings[0] => [control.name, value]));
  }

  onEdit(take: (settings: Settings, name: string) => unknown): void {
    this.root.addEventListener("input", ({ target }) => {
      const control = this.controls().find((control) => control === target);
      if (control) take(this.read(), control.name);
    });
  }

  /** Makes the controls hold just these settings. One that does already is left alone, with its caret. */
  show(settings: Settings): void {
    for (const control of this.controls()) {
      const [before, values] = [valuesIn(control), valuesOf(settings, control.name)];
      if (isSame(before, values)) continue;
      put(control, values);
      if (values.length > 0 && !isSame(before, valuesIn(control))) unfold(control);
    }
  }

  /** Does what a user would. A setting with no value is cleared. */
  enter(settings: [name: string, value?: string][]): void {
    const controls = settings.flatMap(([name, value]) => {
      for (const control of this.controls(name)) put(control, value === undefined ? [] : [value]);
      return this.controls(name);
    });
    controls.forEach(unfold);
    controls[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** Marks the control of an option such as `sides` as being at fault, and no other. */
  blame(option?: string | null): void {
    for (const control of this.controls()) {
      const isAtFault = control.name === option;
      control.setAttribute("aria-invalid", String(isAtFault));
      if (isAtFault) unfold(control);
    }
  }
}
