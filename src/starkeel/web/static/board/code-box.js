// The box of an offline page that holds its orders as a code, and the button that copies it.
import { copyFrom } from "../scripts/copying.js";
import { orderCode } from "./code.js";

export class CodeBox {
  constructor(prefix) {
    this.prefix = prefix;
    this.box = document.getElementById("code");
    this.button = document.getElementById("copy");
    this.changes = 0;
    this.button.addEventListener("click", async () => {
      this.button.textContent = await copyFrom(this.box);
    });
  }

  clear(label) {
    this.changes += 1;
    this.box.value = "";
    this.button.disabled = true;
    this.button.textContent = label;
  }

  // A code takes a moment to make, and is dropped if the orders have changed meanwhile.
  async show(orders) {
    this.clear("Copy the code");
    const change = this.changes;
    const code = await orderCode(this.prefix, orders);
    if (change !== this.changes) return;
    this.box.value = code;
    this.button.disabled = false;
  }
}
