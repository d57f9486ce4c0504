"""Draws generated figures from the front and the side, as the network sees them, with their labels and landmarks."""

import argparse
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from figures.generate import generate
from figures.space import Array
from grid import NO_SURFACE, Labels, rasterise, surface_points

# In the order of Label.
_COLOURS = np.array([
    (200, 200, 200), (240, 200, 160), (110, 170, 240), (120, 210, 130), (230, 150, 60),
    (190, 120, 230), (240, 220, 70), (230, 110, 140), (70, 220, 220), (140, 110, 80),
])  # fmt: skip
_ZOOM, _SIDE, _COLUMNS = 2, 64, 7


def picture(labels: Labels, landmarks: Array) -> Image.Image:
    """Landmarks are in cells."""
    both = Image.new("RGB", (2 * _SIDE * _ZOOM, _SIDE * _ZOOM))
    for view, (across, towards) in enumerate(((0, 2), (2, 0))):
        cells = labels.transpose(1, across, towards)[::-1, :, ::-1]
        depth = (cells != NO_SURFACE).argmax(2)
        nearest = np.take_along_axis(cells, depth[..., None], 2)[..., 0]
        shade = np.clip(0.8 - 0.12 * np.add(*np.gradient(depth)), 0.45, 1) * (nearest != NO_SURFACE)
        pixels = (_COLOURS[nearest] * shade[..., None]).astype(np.uint8).repeat(_ZOOM, 0).repeat(_ZOOM, 1)
        image = Image.fromarray(pixels)
        for place in _ZOOM * landmarks[np.isfinite(landmarks[:, 0])]:
            ImageDraw.Draw(image).circle((place[across], image.height - place[1]), 1, "red")
        both.paste(image, (view * _SIDE * _ZOOM + (_SIDE * _ZOOM - image.width) // 2, 0))
    return both


def contact_sheet(pictures: list[Image.Image]) -> Image.Image:
    width, height = pictures[0].size
    sheet = Image.new("RGB", (_COLUMNS * width, -(-len(pictures) // _COLUMNS) * height))
    for index, image in enumerate(pictures):
        sheet.paste(image, (index % _COLUMNS * width, index // _COLUMNS * height))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first figure's seed")
    options = parser.parse_args()
    pictures = []
    for seed in range(options.first, options.first + 10 * _COLUMNS):
        figure = generate(seed)
        grid = rasterise(*surface_points(figure.patches))
        pictures.append(picture(grid.labels, (figure.landmarks - grid.origin) / grid.cell))
    contact_sheet(pictures).save(options.output)


if __name__ == "__main__":
    main()
