// Joins the page to the table. All state is the server's, so every tab shows the same.

import { keepAwake } from "./awake.js";
import { Buzzer } from "./buzzer.js";
import { listen } from "./input.js";
import { GM, caps, pads, showPlayers, showScreen } from "./pads.js";

const RETRY_MS = 500;

const power = document.querySelector("#power");
const sound = document.querySelector("#sound");
const status = document.querySelector("#status");
const help = document.querySelector("#help");

const grille = Object.assign(document.createElement("span"), { className: "grille" });
const light = grille.appendChild(document.createElement("i"));
pads[GM].querySelector("h2").append(grille);
const buzzer = new Buzzer(light);

const state = { connected: false, power: true, speed: 1, playing: false, down: [] };
let socket;

function send(order) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(order));
}

const releaseAll = listen((cap, down) => {
  cap.classList.toggle("pressed", down);
  send({ pad: Number(cap.dataset.pad), button: cap.dataset.button, down });
});

function statusText() {
  if (!state.connected) return "The table has stopped. Run “tminus table” to go on.";
  if (!state.power) return "Switched off. Games are kept.";
  return state.speed === 1 ? "" : `Clocks run at ${state.speed} × real time.`;
}

function show(news) {
  Object.assign(state, news);
  pads.forEach((_, pad) => news[`pad${pad}`] && showScreen(pad, news[`pad${pad}`]));
  if (news.players) showPlayers(news.players);
  if (news.tones) buzzer.play(news.tones);
  if (news.link) for (const link of help.querySelectorAll(".link")) link.textContent = news.link;
  keepAwake(state.connected && state.playing);
  const down = new Set(state.down.map(String));
  for (const cap of caps) {
    cap.classList.toggle("down", down.has(`${cap.dataset.pad},${cap.dataset.button}`));
  }
  power.setAttribute("aria-checked", state.power);
  power.disabled = !state.connected;
  document.body.classList.toggle("offline", !state.connected);
  if (status.textContent !== statusText()) status.textContent = statusText();
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/ws`);
  socket.onmessage = ({ data }) => show({ ...JSON.parse(data), connected: true });
  socket.onclose = () => {
    releaseAll();
    buzzer.stop();
    show({ connected: false, down: [] });
    setTimeout(connect, RETRY_MS);
  };
}

function setMuted(muted) {
  buzzer.muted = muted;
  buzzer.stop();
  sound.setAttribute("aria-checked", !muted);
}

power.addEventListener("click", () => send({ power: !state.power }));
// Left focused by a click, a switch would be thrown again by a stray Enter.
document.querySelector(".switches").addEventListener("mousedown", (event) => event.preventDefault());
document.querySelector("#open-help").addEventListener("click", () => help.showModal());
help.addEventListener("click", ({ target }) => target === help && help.close());
sound.addEventListener("click", () => {
  setMuted(!buzzer.muted);
  localStorage.setItem("muted", buzzer.muted);
});

connect();
setMuted(localStorage.getItem("muted") === "true");
