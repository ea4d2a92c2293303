// The pads: their buttons and keys, their screens, and their size on the page.

export const GM = 0;

// By pad. Seats 5 and 6 are for the chess clock, and have no STAKE.
const KEYS = [
  { yes: "Y", no: "N", plus: "=", undo: "U", pause: "Space" },
  { go: "Q", plus: "W", stake: "E" },
  { go: "I", plus: "O", stake: "P" },
  { go: "A", plus: "S", stake: "D" },
  { go: "J", plus: "K", stake: "L" },
  { go: "Z", plus: "X" },
  { go: "V", plus: "B" },
];

// The shapes that stand for these buttons on the screens.
const ICONS = {
  stake: "M6 .5 11.5 6 6 11.5.5 6z",
  yes: "M.3 6.6 2 5l2.3 2.3L10 1.3 11.7 3l-7.4 7.7z",
  no: "M1 2.7 2.7 1 6 4.3 9.3 1 11 2.7 7.7 6 11 9.3 9.3 11 6 7.7 2.7 11 1 9.3 4.3 6z",
  undo: "M0 4 4.5 0v3H8a4 4 0 0 1 0 8H3V9h5a2 2 0 0 0 0-4H4.5v3z",
  pause: "M2 1h3v10H2zM7 1h3v10H7z",
};

const LIT = [214, 238, 255, 255];

const table = document.querySelector("#table");
const copy = (id) => document.querySelector(id).content.firstElementChild.cloneNode(true);

export const pads = KEYS.map((keys, pad) => {
  const element = copy("#pad");
  const seat = pad === GM ? "GM" : `Seat ${pad}`;
  element.id = `pad${pad}`;
  element.hidden = pad > 4;
  element.setAttribute("aria-label", seat);
  element.querySelector(".seat").textContent = seat;
  for (const [button, key] of Object.entries(keys)) {
    const cap = copy("#cap");
    const legend = button === "plus" ? "+" : button.toUpperCase();
    Object.assign(cap.dataset, { pad, button, key: key.toLowerCase() });
    cap.setAttribute("aria-label", `${seat} ${legend}`);
    cap.setAttribute("aria-keyshortcuts", key);
    cap.querySelector(".legend").append(legend);
    cap.querySelector("kbd").textContent = key;
    if (button in ICONS) cap.querySelector("path").setAttribute("d", ICONS[button]);
    else cap.querySelector("svg").remove();
    element.querySelector(".caps").append(cap);
  }
  table.querySelector("footer").before(element);
  return element;
});

export const caps = [...table.querySelectorAll(".cap")];

// The pixels come as the panel holds them: a byte for each column of each 8 px row, low bit on top.
export function showScreen(pad, { pixels, contrast, text }) {
  const canvas = pads[pad].querySelector("canvas");
  const bytes = atob(pixels);
  const image = new ImageData(128, 64);
  for (let y = 0; y < 64; y++) {
    for (let x = 0; x < 128; x++) {
      const lit = (bytes.charCodeAt((y >> 3) * 128 + x) >> (y & 7)) & 1;
      if (lit) image.data.set(LIT, (y * 128 + x) * 4);
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  canvas.style.opacity = 0.55 + 0.45 * Math.sqrt(Math.min(1, contrast / 96));
  pads[pad].querySelector(".text").textContent = text.filter(Boolean).join("\n");
}

// Pads come out in pairs, to keep the table even. With no game open there are four.
export function showPlayers(names) {
  const seats = 2 * Math.ceil(names.length / 2) || 4;
  for (let seat = 1; seat < pads.length; seat++) {
    const name = names[seat - 1] ?? "";
    pads[seat].querySelector(".name").textContent = name === `Seat ${seat}` ? "" : name;
    pads[seat].hidden = seat > seats;
    pads[seat].classList.toggle("spare", names.length > 0 && seat > names.length);
  }
  table.dataset.seats = seats;
  fit();
}

// The largest size at which the whole table shows, with a whole number of the device's pixels to
// each of a screen's. Between one and two, where the step is steep, a half is allowed. If even the
// smallest readable size is too tall, the page scrolls.
function fit() {
  const root = document.documentElement;
  const ratio = devicePixelRatio;
  const smallest = ratio < 1.25 ? 1.5 : Math.ceil(1.2 * ratio);
  const setScale = (scale) => {
    root.style.setProperty("--dot", `${scale / ratio}px`);
    root.style.setProperty("--wide-dot", `${Math.max(scale, Math.floor(2 * ratio)) / ratio}px`);
  };
  for (let scale = Math.floor(8 * ratio); scale >= 1; scale -= scale > 2 ? 1 : 0.5) {
    setScale(scale);
    const fitsAcross = table.offsetWidth <= root.clientWidth;
    if (fitsAcross && (table.offsetHeight <= innerHeight || scale <= smallest)) return;
  }
}

addEventListener("resize", fit);
fit();
