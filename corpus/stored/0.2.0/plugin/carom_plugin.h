/* The C interface between carom and an engine in a shared library: `--engine plugin:PATH`.
 *
 * The library exports one function, `carom_plugin`. Each job loads it in a process of its own and calls it
 * from one thread, so it may keep globals and print. Time is in seconds, and lengths are in scene units. */
#ifndef CAROM_PLUGIN_H
#define CAROM_PLUGIN_H

/* NOLINTBEGIN(modernize-*): this header is also C. */
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_PLUGIN_VERSION 1

typedef struct CaromVec {
    double x, y;
} CaromVec;

typedef struct CaromBall {
    CaromVec position, velocity;
    CaromVec acceleration; /* Steady thrust. */
    double radius, mass;
} CaromBall;

typedef struct CaromBox {
    CaromVec min, max;
} CaromBox;

/* A segment with rounded ends. Its radius and its length may each be zero. */
typedef struct CaromBar {
    CaromVec from, to;
    double radius;
} CaromBar;

/* A ball sinks when its centre enters this circle. */
typedef struct CaromPocket {
    CaromVec position;
    double radius;
} CaromPocket;

typedef struct CaromSpring {
    uint32_t a, b; /* The numbers of two balls. */
    double length, stiffness, damping;
} CaromSpring;

typedef struct CaromPhysics {
    double ball_restitution, wall_restitution;
    double drag;         /* Per second: a step of dt keeps exp(-drag * dt) of the speed. */
    double deceleration; /* Against the motion. */
    double stop_speed;   /* A slower ball stops, unless a force acts on it. */
    CaromVec gravity;
    double step;
} CaromPhysics;

typedef struct CaromScene {
    CaromPhysics physics;
    const CaromBall* balls;
    const CaromBox* boxes;
    const CaromBar* bars;
    const CaromPocket* pockets;
    const CaromSpring* springs;
    uint32_t ball_count, box_count, bar_count, pocket_count, spring_count;
} CaromScene;

typedef struct CaromState {
    CaromVec position, velocity;
    int32_t sunk; /* Once this isn't zero, the rest means nothing. */
} CaromState;

typedef struct CaromPlugin {
    /* CAROM_PLUGIN_VERSION. It comes first in every version. */
    uint32_t version;
    /* What the engine can do, as JSON: {"carom": 1, "name": "mine", "supports": ["drag"]}. */
    const char* greeting;
    /* Starts a scene afresh and returns its world, which may be null if the engine keeps globals.
     * There is one world at a time. The scene and its lists last until `unload`. */
    void* (*load)(const CaromScene* scene);
    /* Plays a shot, and puts the ball back if it was sunk. */
    void (*set)(void* world, uint32_t ball, CaromVec position, CaromVec velocity);
    /* Runs one frame, then writes the state of every ball. */
    void (*step)(void* world, double dt, CaromState* balls);
    /* Frees a world. It may be null. */
    void (*unload)(void* world);
} CaromPlugin;

__attribute__((visibility("default"))) const CaromPlugin* carom_plugin(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
