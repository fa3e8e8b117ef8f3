"""Writes picture-scores.json: small pictures and scikit-image's scores for them."""
import json
from pathlib import Path

import numpy as np
import skimage
from skimage.metrics import peak_signal_noise_ratio, structural_similarity

random = np.random.default_rng(0)
cases = []
for name, shape, peak, noise in [
    ("grey", (23, 17), 255, 0),
    ("colour", (15, 19, 3), 255, 0),
    ("16-bit", (12, 14), 65535, 0),
    ("video", (9, 8, 3, 2), 255, 0),
    ("one window", (7, 7), 255, 0),
    ("noisy input", (14, 13), 255, 9),
]:
    rows, cols = np.indices(shape)[:2]
    whole = lambda values: np.clip(np.round(values), 0, peak)
    truth = whole(peak * (0.5 + 0.3 * np.sin(rows / 2) * np.cos(cols / 3) + 0.04 * random.normal(size=shape)))
    given = whole(truth + noise * random.normal(size=shape))
    guess = whole(truth + 0.1 * peak * random.normal(size=shape))
    hidden = random.random(shape) < 0.4
    filled = np.where(hidden, guess, given)
    planes = [picture.reshape(*shape[:2], -1) for picture in (truth, filled)]
    arrays = dict(truth=truth, given=given, guess=guess, hidden=hidden)
    cases.append(
        dict(
            name=name,
            shape=shape,
            peak=peak,
            **{key: array.astype(int).ravel().tolist() for key, array in arrays.items()},
            psnr=peak_signal_noise_ratio(truth, filled, data_range=peak),
            hiddenPsnr=peak_signal_noise_ratio(truth[hidden], filled[hidden], data_range=peak),
            ssim=structural_similarity(*planes, data_range=peak, channel_axis=2),
        )
    )
text = json.dumps({"scikit-image": skimage.__version__, "cases": cases}, separators=(",", ":"))
Path(__file__).with_name("picture-scores.json").write_text(text + "\n")
