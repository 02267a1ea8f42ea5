// The parts of the player that are the same for every merge. They are here so that a site needn't repeat them on each page.

const playerMarkup = `<div class="player">
<div class="board">
<div class="controls" role="group" aria-label="Player">
<button type="button" data-go="first" aria-label="To the start" title="To the start (Home)"><svg viewBox="0 0 16 16"><path d="M4 3v10M12 3 7 8l5 5"/></svg></button>
<button type="button" data-go="back" aria-label="Step back" title="Step back (←)"><svg viewBox="0 0 16 16"><path d="M10 3 5 8l5 5"/></svg></button>
<button type="button" data-go="play" class="play">Play</button>
<button type="button" data-go="next" aria-label="Step forward" title="Step forward (→)"><svg viewBox="0 0 16 16"><path d="m6 3 5 5-5 5"/></svg></button>
<button type="button" data-go="last" aria-label="To the end" title="To the end (End)"><svg viewBox="0 0 16 16"><path d="M12 3v10M4 3l5 5-5 5"/></svg></button>
<input type="range" min="0" value="0" autocomplete="off" aria-label="Step"><output></output>
</div>
<p class="story" aria-live="polite"></p>
<div class="lists"></div>
<p class="keys"><kbd>←</kbd> <kbd>→</kbd> step · with <kbd>Shift</kbd>, to where a head starts to wait</p>
</div>
<svg class="flow" viewBox="0 0 300 282" role="img" aria-label="A flowchart of the merge">
<marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0l8 4-8 4z"/></marker>
<g class="arrows"><path d="M150 30V52"/><path d="M150 82v20"/><path d="M82 126h-4v44"/><path d="M218 126h4v44"/><path d="M24 192H8V67h74"/><path d="M276 192h16V67h-74"/><path d="M78 214v36"/><path d="M222 214v36"/></g>
<g class="labels"><text x="65" y="154">no</text><text x="237" y="154">yes</text><text x="42" y="60">from list 1</text><text x="258" y="60">next list</text><text x="110" y="235">all empty</text><text x="182" y="235">no head left</text></g>
<g data-phase="start"><rect x="76" y="2" width="148" height="28" rx="14"/><text x="150" y="20">Write out the lists</text></g>
<g data-phase="pick"><rect x="83" y="53" width="134" height="28" rx="6"/><text x="150" y="71">Look at a head</text></g>
<g data-phase="test"><path d="M150 103l68 23-68 23-68-23z"/><text x="150" y="130">In a tail?</text></g>
<g data-phase="take"><rect x="24" y="171" width="108" height="42" rx="6"/><text x="78" y="189">Take it, and</text><text x="78" y="204">cross it off</text></g>
<g data-phase="wait"><rect x="168" y="171" width="108" height="42" rx="6"/><text x="222" y="196">It must wait</text></g>
<g data-phase="done"><rect x="24" y="251" width="108" height="28" rx="14"/><text x="78" y="269">The MRO</text></g>
<g data-phase="stuck"><rect x="168" y="251" width="108" height="28" rx="14"/><text x="222" y="269">TypeError</text></g>
</svg>
</div>`;
