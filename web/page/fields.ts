// A form whose controls are named as the command's flags are.

import { unfold } from "./dom";
import { Fault } from "./jobs";
import type { Settings } from "./jobs";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function isSwitch(control: Control): control is HTMLInputElement {
  return control instanceof HTMLInputElement && control.type === "checkbox";
}

export class Fields {
  constructor(private readonly root: HTMLElement) {}

  private controls(): Control[] {
    return [...this.root.querySelectorAll<Control>("[name]")];
  }

  control(name: string): Control | undefined {
    return this.controls().find((control) => control.name === name);
  }

  /** The words beside a control, or above a group of them. */
  label(name: string): string | undefined {
    const [first, second] = this.controls().filter((control) => control.name === name);
    const words = second
      ? first?.closest("fieldset")?.querySelector("legend")
      : first?.labels?.[0]?.querySelector("span");
    return words?.textContent ?? undefined;
  }

  /** What has been filled in. Each line of a text area is a value of its own. */
  read(): Settings {
    return this.controls().flatMap((control): Settings => {
      if (isSwitch(control) && !control.checked) return [];
      const values = control.value.split("\n").map((value) => value.trim());
      return values.filter(Boolean).map((value) => [control.name, value]);
    });
  }

  values(name: string): string[] {
    return this.read().flatMap(([other, value]) => (other === name ? [value] : []));
  }

  wholeNumber(name: string, digits = 9): bigint | undefined {
    const [value] = this.values(name);
    if (value === undefined) return undefined;
    if (/^\d+$/.test(value) && value.length <= digits) return BigInt(value);
    throw new Fault(`"${value}" will not do here`, `type a whole number of up to ${digits} digits`, { option: name });
  }

  count(name: string): number | undefined {
    const value = this.wholeNumber(name);
    return value === undefined ? undefined : Number(value);
  }

  /** Fills in the controls that the settings name, and leaves the rest. */
  write(settings: Settings): void {
    for (const control of this.controls()) {
      const values = settings.flatMap(([name, value]) => (name === control.name ? [value] : []));
      if (values.length === 0) continue;
      if (isSwitch(control)) control.checked = values.includes(control.value);
      else control.value = values.join("\n");
      unfold(control);
    }
  }

  clear(): void {
    for (const control of this.controls()) {
      if (isSwitch(control)) control.checked = false;
      else control.value = "";
    }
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
