// The pictures and the sounds. The style sheets start each animation, and its sound follows it.
"use strict";

const STEP_SECONDS = 0.16;
const CALL_DELAY_SECONDS = 0.15; // for a phone to change its audio session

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

// A locked iPhone stops the sound, and may let only a tap start it again.
for (const type of GESTURES) {
  document.addEventListener(type, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}
document.addEventListener("visibilitychange", () => document.hidden || audio?.resume());

// On an iPhone, "ambient" sound mixes with music and obeys the silent switch. "playback" does not.
function setAudioSession(type) {
  if (navigator.audioSession) navigator.audioSession.type = type;
}

setAudioSession("ambient");

// Sounds that were made while the sound is stopped would all come late, with the next tap.
const isAudible = () => audio?.state === "running" && recall("muted") !== "true";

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
function playNoise(delay, seconds, frequency, gain = 0.35) {
  const start = audio.currentTime + delay;
  const { sampleRate } = audio;
  const buffer = new AudioBuffer({ length: Math.ceil(sampleRate * seconds), sampleRate });
  buffer.copyToChannel(new Float32Array(buffer.length).map(() => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 2 });
  source.connect(filter).connect(fading(start, seconds, gain));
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

// Left and right sound a little different.
function playFootsteps(seconds) {
  if (!isAudible()) return;
  for (let step = 0; step * STEP_SECONDS < seconds; step++) {
    playNoise(step * STEP_SECONDS, 0.07, step % 2 ? 520 : 420, 0.3);
  }
}

// Plays two notes to a player who is needed. They alone get past an iPhone's silent switch.
function playCall() {
  if (!isAudible()) return;
  setAudioSession("playback");
  [660, 880].forEach((frequency, at) => playNote(CALL_DELAY_SECONDS + at * 0.13, frequency));
  setTimeout(setAudioSession, 1500, "ambient");
}

// Any tap or key skips whatever is moving.
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, () => {
    for (const animation of document.getAnimations()) animation.cancel();
  });
}
