from pathlib import Path
import numpy as np
from pomander.encoders.encoding import unit
from pomander.vision.detector import Detector
WEIGHTS = Path(__file__).with_name("data") / "weights.npz"
def load_detector(vocabulary, embed):
    w=np.load(WEIGHTS); known=dict(zip(w['ids'].tolist(),w['d'].astype(np.float32)))
    S=[s for s in vocabulary if s.prompts]
    d=[known[s.id] if s.id in known else unit(unit(embed([*s.prompts,*(f"a painting of {p}." for p in s.prompts)]).mean(0))-w['ec']) for s in S]
    return Detector(vocabulary,[s.id for s in S],np.array(d),w['b'],w['mu'],w['w'])
