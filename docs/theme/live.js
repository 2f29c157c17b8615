// Connects the controls of each live figure to the book's C++, which computes and draws it all.
(() => {
  // The plots' style sheet asks the system for light or dark. Our own switch overrules that.
  function adoptStyle(style) {
    const root = document.documentElement;
    style.id = "live-plot-style";
    document.head.append(style);
    const { media } = [...style.sheet.cssRules].find((rule) => rule.media);
    const system = media.mediaText;
    const follow = () => (media.mediaText = { dark: "all", light: "not all" }[root.dataset.colours] ?? system);
    new MutationObserver(follow).observe(root, { attributeFilter: ["data-colours"] });
    follow();
  }

  // Replaces only what has changed, which spares the browser most of its layout and painting.
  function update(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    const parts = [...fresh.childNodes];
    const alike = parts.length === old.childNodes.length && old.cloneNode().isEqualNode(fresh.cloneNode());
    if (alike && !old.matches?.(".lsq-series")) parts.forEach((part, k) => update(old.childNodes[k], part));
    else old.replaceWith(fresh);
  }

  function settingOf(input) {
    if (input.type === "checkbox") return Number(input.checked);
    return input.dataset.values ? JSON.parse(input.dataset.values)[input.value] : input.valueAsNumber;
  }

  // Shades the part of a slider whose values are over the limit.
  function markLimit(input, limit) {
    const safe = JSON.parse(input.dataset.values).filter((value) => value < limit).length;
    input.style.setProperty("--safe", (safe - 0.5) / input.max);
  }

  // Between data, and shares of a panel's width and height. The panel says where its frame is.
  function geometryOf(panel) {
    const [[left, top, width, height], [x0, x1], [y0, y1]] = ["frame", "x", "y"].map((name) =>
      panel.dataset[name].split(" ").map(Number),
    );
    const whole = panel.viewBox.baseVal;
    return {
      toShares: ([x, y]) => [
        (left + (width * (x - x0)) / (x1 - x0)) / whole.width,
        (top + (height * (y1 - y)) / (y1 - y0)) / whole.height,
      ],
      toData: ([across, down]) => [
        x0 + ((x1 - x0) * (across * whole.width - left)) / width,
        y1 - ((y1 - y0) * (down * whole.height - top)) / height,
      ],
      spans: [x1 - x0, y1 - y0],
    };
  }

  class Figure {
    cells = []; // one for each panel
    handles = []; // buttons that lie over the points of the first panel
    dragged = {}; // the settings x0, y0, x1, … of the points that have been moved
    animation = null;

    constructor(section, respond) {
      this.section = section;
      this.respond = respond;
      this.form = section.querySelector("form");
      this.clock = this.form.querySelector("[data-plays]");
      const { again, play, step } = this.form.elements;
      this.form.addEventListener("submit", (event) => event.preventDefault());
      this.form.addEventListener("input", (event) => {
        if (event.target === this.clock) this.pause();
        this.draw();
      });
      again.addEventListener("click", () => this.reset());
      play?.addEventListener("click", () => (this.animation ? this.pause() : this.play()));
      step?.addEventListener("click", () => {
        this.pause();
        if (!this.atEnd) this.advance(1);
      });
      this.draw();
    }

    all(selector) {
      return this.section.querySelectorAll(selector);
    }

    draw() {
      const settings = { ...this.dragged };
      for (const input of this.all("input")) {
        settings[input.name] = settingOf(input);
        if (input.type === "range") input.ariaValueText = settings[input.name];
      }
      for (const span of this.all("[data-setting]")) span.textContent = settings[span.dataset.setting];
      const query = Object.entries(settings).map((pair) => pair.join("="));
      const answer = this.respond(`${this.section.dataset.experiment}?${query.join("&")}`);
      const lineEnd = answer.indexOf("\n");
      const [frame, rest] = [JSON.parse(answer.slice(0, lineEnd)), answer.slice(lineEnd + 1)];
      if (!frame) return showFailure(this.section, rest);
      this.frame = frame;
      this.showPanels(rest);
      this.showHandles();
      for (const span of this.all("[data-reading]")) {
        const text = frame.readings[span.dataset.reading]?.text ?? "–";
        if (span.textContent !== text) span.textContent = text;
      }
      for (const input of this.all("[data-limit]")) markLimit(input, frame.readings[input.dataset.limit].value);
      showState(this.section, frame.state);
    }

    showPanels(svg) {
      const parsed = document.createElement("template");
      parsed.innerHTML = svg;
      if (!document.getElementById("live-plot-style")) adoptStyle(parsed.content.querySelector("style"));
      parsed.content.querySelectorAll(".panel").forEach((panel, k) => {
        if (this.cells[k]) return update(this.cells[k].firstChild, panel);
        const view = this.section.querySelector(".live-view");
        this.cells[k] = view.insertBefore(document.createElement("div"), view.querySelector(".live-code"));
        this.cells[k].className = "live-panel";
        this.cells[k].append(panel);
      });
    }

    get geometry() {
      return geometryOf(this.cells[0].firstChild);
    }

    showHandles() {
      this.frame.handles.forEach((point, k) => {
        const handle = (this.handles[k] ??= this.addHandle(k));
        const [across, down] = this.geometry.toShares(point);
        Object.assign(handle.style, { left: `${100 * across}%`, top: `${100 * down}%` });
        handle.ariaDescription = point.map((value) => value.toFixed(2)).join(", ");
      });
    }

    addHandle(k) {
      const handle = this.cells[0].appendChild(document.createElement("button"));
      handle.className = "live-handle";
      handle.ariaLabel = this.section.dataset.point.replace("#", k + 1);
      handle.addEventListener("pointerdown", (event) => event.button === 0 && this.grab(event));
      handle.addEventListener("keydown", (event) => {
        const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[event.key];
        if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        const share = event.shiftKey ? 0.1 : 0.02;
        this.move(k, this.frame.handles[k].map((value, axis) => value + way[axis] * share * this.geometry.spans[axis]));
      });
      return handle;
    }

    // Handles are large enough for a finger, and so may overlap. The nearest is the one meant.
    grab(down) {
      const { left, top, width, height } = this.cells[0].getBoundingClientRect();
      const starts = this.frame.handles.map(this.geometry.toShares);
      const distances = starts.map(([across, drop]) =>
        Math.hypot(left + across * width - down.clientX, top + drop * height - down.clientY),
      );
      const k = distances.indexOf(Math.min(...distances));
      const handle = this.handles[k];
      down.preventDefault();
      handle.focus({ preventScroll: true });
      handle.setPointerCapture(down.pointerId);
      handle.onpointermove = ({ pageX, pageY }) => {
        const shares = [starts[k][0] + (pageX - down.pageX) / width, starts[k][1] + (pageY - down.pageY) / height];
        this.move(k, this.geometry.toData(shares));
      };
      handle.onlostpointercapture = () => (handle.onpointermove = null);
    }

    move(k, [x, y]) {
      Object.assign(this.dragged, { [`x${k}`]: x.toFixed(2), [`y${k}`]: y.toFixed(2) });
      this.draw();
    }

    get atEnd() {
      return this.frame.isLast || this.clock.value === this.clock.max;
    }

    advance(steps) {
      this.clock.valueAsNumber += steps;
      this.draw();
    }

    // Slow enough at first to follow each step. The longer the slider, the more speed it gathers.
    play() {
      if (this.atEnd) this.advance(this.clock.min - this.clock.value);
      let before = null;
      let due = 0;
      const tick = (now) => {
        const perSecond = 4 + (this.clock.value * this.clock.max) / 1500;
        due += (perSecond * Math.min(now - (before ?? now), 100)) / 1000;
        before = now;
        if (due >= 1) this.advance(Math.floor(due));
        due %= 1;
        if (this.atEnd) this.pause();
        else this.animation = requestAnimationFrame(tick);
      };
      this.animation = requestAnimationFrame(tick);
      this.form.elements.play.dataset.playing = true;
    }

    pause() {
      if (!this.animation) return;
      cancelAnimationFrame(this.animation);
      this.animation = null;
      this.form.elements.play.dataset.playing = false;
    }

    reset() {
      this.pause();
      this.form.reset();
      this.dragged = {};
      this.draw();
    }
  }

  function showState(section, state) {
    section.dataset.state = state;
    for (const message of section.querySelectorAll("p[data-state]")) {
      message.classList.toggle("current", message.dataset.state === state);
    }
  }

  function showFailure(section, reason) {
    section.querySelector("[data-reason]").textContent = reason;
    showState(section, "failed");
  }

  const sections = document.querySelectorAll(".live");
  for (const section of sections) section.hidden = false;
  (async () => {
    const engine = await loadEngine();
    const respond = (request) => engine.ccall("respond", "string", ["string"], [request]);
    for (const section of sections) new Figure(section, respond);
  })().catch((error) => sections.forEach((section) => showFailure(section, error.message)));
})();
