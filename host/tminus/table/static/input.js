// Mouse, fingers and keys. A cap is down while any of them holds it.

import { caps } from "./pads.js";

const SAME_KEYS = { " ": "space", "+": "=" };

// Calls `changed(cap, down)`. Returns a function that lets go of everything.
export function listen(changed) {
  const held = new Map(); // from a pointer's id, or a key's code, to its cap
  const isHeld = (cap) => [...held.values()].includes(cap);

  function press(holder, cap) {
    if (held.has(holder)) return;
    if (!isHeld(cap)) changed(cap, true);
    held.set(holder, cap);
  }

  function release(holder) {
    const cap = held.get(holder);
    if (held.delete(holder) && !isHeld(cap)) changed(cap, false);
  }

  const releaseAll = () => [...held.keys()].forEach(release);

  for (const cap of caps) {
    cap.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      cap.setPointerCapture(event.pointerId);
      press(event.pointerId, cap);
    });
    // A screen reader clicks with no pointer, and so with no count of clicks.
    cap.addEventListener("click", (event) => {
      if (event.detail !== 0 || event.pointerType) return;
      press("click", cap);
      release("click");
    });
    cap.addEventListener("contextmenu", (event) => event.preventDefault());
    // Left focused by a click, a cap would be pressed again by a stray Enter.
    cap.addEventListener("mousedown", (event) => event.preventDefault());
  }
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    addEventListener(type, (event) => release(event.pointerId));
  }

  addEventListener("keydown", (event) => {
    // macOS sends no keyup for other keys while Command is down.
    if (event.metaKey) releaseAll();
    const cap = event.ctrlKey || event.metaKey || event.altKey ? null : capForKey(event);
    if (!cap) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, cap);
  });
  addEventListener("keyup", (event) => {
    if (held.has(event.code)) event.preventDefault();
    release(event.code);
  });

  for (const type of ["blur", "pagehide"]) addEventListener(type, releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
  return releaseAll;
}

// By the letter typed, so that the caps are right on any layout; by position, if it is not Latin.
function capForKey({ key = "", code, target }) {
  if (document.querySelector("dialog[open]")) return null;
  if (key === "Enter") return caps.find((cap) => cap === target);
  const typed = key > "~" ? code.replace("Key", "") : (SAME_KEYS[key] ?? key);
  return caps.find((cap) => cap.dataset.key === typed.toLowerCase() && cap.offsetParent);
}
