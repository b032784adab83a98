// The pictures and the sounds. The style sheets start each animation, and its sound follows it.
"use strict";

// Every picture comes in one file, whatever cards this player holds.
async function loadArt() {
  try {
    const response = await fetch(`/static/art.svg?${document.body.dataset.version}`);
    if (!response.ok) throw new Error(response.statusText);
    document.getElementById("art").innerHTML = await response.text();
  } catch {
    setTimeout(loadArt, 3000);
  }
}

loadArt();

let audio; // a browser allows sound only after a tap

document.addEventListener("click", () => {
  audio ??= new AudioContext();
  audio.resume();
});

const isAudible = () => audio && recall("muted") !== "true";

// Returns a volume control that starts at `gain`, and dies away.
function fading(start, seconds, gain) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(gain, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  volume.connect(audio.destination);
  return volume;
}

function playNote(delay, frequency) {
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { frequency });
  tone.connect(fading(start, 0.45, 0.2));
  tone.start(start);
  tone.stop(start + 0.45);
}

// Plays filtered noise: a knock if it is short and low, and a rustle if it is long and high.
function playNoise(delay, seconds, frequency) {
  const start = audio.currentTime + delay;
  const { sampleRate } = audio;
  const buffer = new AudioBuffer({ length: Math.ceil(sampleRate * seconds), sampleRate });
  buffer.copyToChannel(new Float32Array(buffer.length).map(() => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 2 });
  source.connect(filter).connect(fading(start, seconds, 0.35));
  source.start(start);
}

// By the name of the animation. Every card sounds the same, and takes the same time.
const SOUNDS = {
  tumble: () => [0, 0.11, 0.24, 0.4].forEach((delay) => playNoise(delay, 0.06, 1500)),
  "turn-over": () => playNoise(0, 0.16, 3200),
  unseal: () => playNoise(0, 0.5, 2200),
};

document.addEventListener("animationstart", ({ animationName }) => {
  if (isAudible()) SOUNDS[animationName]?.();
});

// Calls a player who is needed.
function ring() {
  if (audio) navigator.vibrate?.([90, 60, 90]);
  if (isAudible()) [660, 880].forEach((frequency, at) => playNote(at * 0.13, frequency));
}

// Any tap or key skips whatever is moving.
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, () => {
    for (const animation of document.getAnimations()) animation.cancel();
  });
}
