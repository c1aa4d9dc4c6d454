// An object's bytes, handed out to its parts as they are drawn. What lies between two parts is padding.

/** @import {Cell} from "script/data.js" */

export const NO_BYTES = { offset: "", hex: "" };

export class Bytes {
  #start;
  #hex;
  /** Where the parts so far end. */
  #end;

  /**
   * @param {Cell} holder a variable or a heap block
   * @param {Cell} first the holder itself, or the part of it that is drawn elsewhere
   */
  constructor(holder, first) {
    this.#start = holder.address ?? 0;
    this.#hex = holder.bytes ?? "";
    this.#end = first.address ?? 0;
  }

  /** @param {Cell} part */
  take({ address, size = 0 }) {
    if (address === undefined) return NO_BYTES;
    this.#end = Math.max(this.#end, address + size);
    return this.#slice(address, address + size);
  }

  /** @param {number | undefined} address */
  takePaddingBefore(address = 0) {
    return address > this.#end ? this.take({ id: 0, kind: "padding", address: this.#end, size: address - this.#end }) : NO_BYTES;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  #slice(start, end) {
    const known = this.#hex.slice(2 * (start - this.#start), 2 * (end - this.#start));
    if (start < this.#start || !known) return NO_BYTES;
    const rest = known.length < 2 * (end - start) ? " …" : "";
    return { offset: `+${start - this.#start}`, hex: known.replace(/..(?!$)/g, "$& ") + rest };
  }
}
