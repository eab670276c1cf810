import { set } from "../kit/dom.js";

/** A QR code that the hall drew. It goes in the page itself, since the content security policy lets no picture come from a blob.
 * @param {Blob} file @param {string} label */
export async function qrPicture(file, label) {
  const picture = new DOMParser().parseFromString(await file.text(), "image/svg+xml").documentElement;
  return set(picture, { role: "img", "aria-label": label });
}
