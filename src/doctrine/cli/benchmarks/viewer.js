// Runs inside a viewer page. Each time includes drawing the board and laying out the panels.
async () => {
  const SEEKS_A_GAME = 100;
  const PLAY_MILLISECONDS = 5000;
  const { show, render, preloaded } = await import("viewer/main.js");
  const frame = () => new Promise(requestAnimationFrame);
  const pixels = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

  async function timed(act) {
    await frame();
    await new Promise((done) => setTimeout(done));
    const start = performance.now();
    await act();
    render();
    pixels.drawImage(document.querySelector("#stage canvas"), 0, 0); // forces the pixels out
    pixels.getImageData(0, 0, 1, 1);
    document.body.getBoundingClientRect();
    return performance.now() - start;
  }

  async function frameRate() {
    const { lastRound } = show.film;
    show.set({ speed: 16 });
    show.seek(lastRound - (show.rate * PLAY_MILLISECONDS) / 1000); // the end is the most crowded
    await frame();
    const start = await frame();
    let [frames, now] = [0, start];
    for (show.toggle(); show.playing; frames++) now = await frame();
    return (1000 * frames) / (now - start);
  }

  await frame();
  await frame();
  const found = { firstPicture: performance.now(), seeks: [], tabs: [], frameRates: [] };
  await preloaded;
  for (const game of show.played) {
    found.tabs.push(await timed(() => show.open(game)));
    for (let seek = 1; seek <= SEEKS_A_GAME; seek++) {
      const place = (seek * 0.618034) % 1; // jumps both ways, and spreads evenly
      found.seeks.push(await timed(() => show.seek(place * show.film.lastRound)));
    }
    found.frameRates.push(await frameRate());
  }
  return found;
};
