// Synthesised sounds. A browser allows none before the first interaction.

import { remembered } from "./state.js";

/**
 * A tone, or noise through a filter, that glides from one pitch to another as it dies away.
 * @typedef {[wave: OscillatorType | "noise", fromHz: number, toHz: number, atS: number, forS: number, gain: number]} Note
 */

/** @param {OscillatorType | "noise"} wave @param {number[]} pitches @param {number} stepS @param {number} forS
 * @param {number} gain @returns {Note[]} */
const run = (wave, pitches, stepS, forS, gain) => pitches.map((hz, n) => [wave, hz, hz, n * stepS, forS, gain]);

/** The names that a config.yml may use. @type {Record<string, Note[]>} */
export const VOICES = {
  boom: [["noise", 500, 40, 0, 0.8, 2], ["sine", 110, 30, 0, 0.7, 1]],
  buzz: [["sawtooth", 140, 110, 0, 0.28, 0.25]],
  card: [["noise", 3200, 1400, 0, 0.09, 0.9], ["sine", 190, 120, 0.04, 0.05, 0.3]],
  chime: run("sine", [784, 1175], 0.09, 0.5, 0.35),
  chips: run("triangle", [2900, 3400, 2700, 3200], 0.045, 0.04, 0.3),
  click: [["triangle", 900, 400, 0, 0.04, 0.6], ["noise", 2400, 2400, 0, 0.02, 0.5]],
  dice: run("noise", [1900, 1300, 2200, 1500, 1800, 1200], 0.06, 0.04, 1.3),
  drop: [["sine", 300, 110, 0, 0.13, 0.9], ["triangle", 420, 260, 0.11, 0.05, 0.25]],
  flip: [["noise", 1100, 3800, 0, 0.1, 0.8]],
  lose: run("triangle", [392, 330, 262], 0.16, 0.4, 0.4),
  pop: [["sine", 380, 820, 0, 0.09, 0.7]],
  splash: [["noise", 2400, 500, 0, 0.45, 0.9], ["sine", 500, 160, 0, 0.12, 0.3]],
  tick: [["square", 1500, 1300, 0, 0.02, 0.18]],
  whoosh: [["noise", 400, 2400, 0, 0.28, 0.8]],
  win: run("triangle", [523, 659, 784, 1047], 0.1, 0.45, 0.4),
};

const SILENCE = 0.0001;

export const soundOn = remembered("sound", true);

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let hiss;

let touched = false;
for (const type of ["click", "keydown"]) addEventListener(type, () => (touched = true), { capture: true, once: true });

/** @param {string} name @param {number} [volume] @param {number} [pitch] */
export function playSound(name, volume = 1, pitch = 1) {
  if (!touched || !soundOn.value || !volume) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  for (const note of VOICES[name] ?? []) playNote(audio, note, volume, pitch);
}

/** @param {AudioContext} context @param {Note} note @param {number} volume @param {number} pitch */
function playNote(context, [wave, fromHz, toHz, atS, forS, gain], volume, pitch) {
  const start = context.currentTime + atS;
  const source = wave === "noise" ? noise(context) : new OscillatorNode(context, { type: wave });
  const tuned = source instanceof OscillatorNode ? source : new BiquadFilterNode(context, { type: "bandpass" });
  if (tuned !== source) source.connect(tuned);
  tuned.frequency.setValueAtTime(fromHz * pitch, start).exponentialRampToValueAtTime(toHz * pitch, start + forS);
  const loudness = new GainNode(context, { gain: 0 });
  loudness.gain
    .setValueAtTime(SILENCE, start)
    .linearRampToValueAtTime(gain * volume * 0.5, start + 0.004)
    .exponentialRampToValueAtTime(SILENCE, start + forS * 1.6);
  tuned.connect(loudness).connect(context.destination);
  source.start(start);
  source.stop(start + forS * 1.6);
}

/** @param {AudioContext} context */
function noise(context) {
  if (!hiss) {
    hiss = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
    hiss.copyToChannel(Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1), 0);
  }
  return new AudioBufferSourceNode(context, { buffer: hiss, loop: true });
}
