"""An engine for carom to test:  carom run --engine 'exec:python3 my_engine.py'

Put your own physics in place of `World`, and list in `GREETING` what it can do. Time is in seconds,
velocities are per second, and balls don't spin. Whatever else you print is kept as the engine's log.
"""

from __future__ import annotations

import json
import math
import random
import sys
from dataclasses import dataclass
from typing import Any

GREETING = {
    "carom": 1,
    "name": "my-engine",
    # Also: bars, deceleration, gravity, acceleration, springs, any_dt, continuous.
    "supports": ["radii", "masses", "pockets", "drag", "stop_speed"],
    # An engine with one fixed step adds, say, `"step": 1 / 60, "max_speed": 250`.
    # A game with one built-in table adds `"table": SCENE` in place of "supports".
}


@dataclass(eq=False)
class Ball:
    """Vectors are complex numbers: x + yj."""

    position: complex
    velocity: complex
    radius: float
    mass: float
    sunk: bool = False


class World:
    def __init__(self, scene: dict[str, Any]) -> None:
        """Starts afresh."""
        self.physics = scene["physics"]
        self.boxes = [(*box["min"], *box["max"]) for box in scene["boxes"]]
        self.pockets = [(complex(*pocket["position"]), pocket["radius"]) for pocket in scene["pockets"]]
        self.balls = [
            Ball(complex(*ball["position"]), complex(*ball["velocity"]), ball["radius"], ball["mass"])
            for ball in scene["balls"]
        ]

    def set(self, number: int, position: list[float], velocity: list[float]) -> None:
        """Plays a shot, and puts the ball back if it was sunk."""
        ball = self.balls[number]
        ball.position, ball.velocity, ball.sunk = complex(*position), complex(*velocity), False

    def state(self) -> list[tuple[float, float, float, float] | None]:
        """Every ball as x, y, vx, vy, or None once sunk."""
        return [
            None if b.sunk else (b.position.real, b.position.imag, b.velocity.real, b.velocity.imag)
            for b in self.balls
        ]

    def step(self, dt: float) -> None:
        """Runs one frame."""
        moved = [ball for ball in self.balls if ball.velocity and not ball.sunk]
        for ball in moved:
            self.roll(ball, dt)
        live = [ball for ball in self.balls if not ball.sunk]
        # Parting two balls can push one into a third, so look again at those that were touched.
        for _ in range(8):
            touched = []
            for a in moved:
                for b in live:
                    if 0 < abs(a.position - b.position) < a.radius + b.radius and not a.sunk:
                        self.hit_ball(a, b)
                        touched += [a, b]
            touched += [ball for ball in moved + touched if not ball.sunk and self.hit_wall(ball)]
            moved = list(dict.fromkeys(touched))
            if not moved:
                break

    def roll(self, ball: Ball, dt: float) -> None:
        ball.position += ball.velocity * dt
        ball.velocity *= math.exp(-self.physics["drag"] * dt)
        if abs(ball.velocity) < self.physics["stop_speed"]:
            ball.velocity = 0j
        for centre, radius in self.pockets:
            if abs(ball.position - centre) < radius:
                ball.sunk = True

    def hit_ball(self, a: Ball, b: Ball) -> None:
        distance = abs(a.position - b.position)
        normal = (a.position - b.position) / distance
        closing = max(0.0, dot(b.velocity - a.velocity, normal))
        for ball, share in (a, b.mass / (a.mass + b.mass)), (b, -a.mass / (a.mass + b.mass)):
            ball.position += share * (a.radius + b.radius - distance) * normal
            ball.velocity += share * (1 + self.physics["ball_restitution"]) * closing * normal

    def hit_wall(self, ball: Ball) -> bool:
        """Only the nearest box counts, or a ball would catch on the seam between two."""
        x, y, reach = ball.position.real, ball.position.imag, ball.radius
        offsets = [
            complex(x - max(left, min(x, right)), y - max(top, min(y, bottom)))
            for left, top, right, bottom in self.boxes
            if left - reach < x < right + reach and top - reach < y < bottom + reach
        ]
        offset = min(offsets, key=abs) if offsets else 0j
        if not 0 < abs(offset) < reach:
            return False
        normal = offset / abs(offset)
        closing = max(0.0, -dot(ball.velocity, normal))
        ball.position += (reach - abs(offset)) * normal
        ball.velocity += (1 + self.physics["wall_restitution"]) * closing * normal
        return True


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def serve() -> None:
    """The protocol. Nothing here needs to change."""
    print(json.dumps(GREETING), flush=True)
    for line in sys.stdin:
        message = json.loads(line)
        if "load" in message:
            random.seed(1)  # So that a scene plays the same way every time.
            world = World(message["load"])
        elif "set" in message:
            shot = message["set"]
            world.set(shot["ball"], shot["position"], shot["velocity"])
        elif "advance" in message:
            frames = []
            for _ in range(message["advance"]["frames"]):
                world.step(message["advance"]["dt"])
                frames.append(world.state())
            print(json.dumps({"frames": frames}), flush=True)


if __name__ == "__main__":
    serve()
