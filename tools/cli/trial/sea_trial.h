/* The manoeuvres of a sea trial, and what they measure. */
#ifndef TOOLS_CLI_TRIAL_SEA_TRIAL_H
#define TOOLS_CLI_TRIAL_SEA_TRIAL_H

#include "tools/cli/trial/polar.h"
#include "tools/cli/trial/stability.h"

#define TRIAL_WIND_MPS 6.0 /* Unless another is asked for. */

/* clang-format off */
/* key, label, unit */
#define TRIAL_FIGURES(X) \
    X(top_speed,           "Top speed",           "m/s") \
    X(boost_speed,         "With boost",          "m/s") \
    X(land_speed,          "Ashore",              "m/s") \
    X(windward_speed,      "To windward",         "m/s") \
    X(windward_angle,      "Best beat",           "degrees") \
    X(reverse_speed,       "Astern",              "m/s") \
    X(run_up_time,         "To 90% of top speed", "s") \
    X(advance,             "Advance",             "m") \
    X(tactical_diameter,   "Tactical diameter",   "m") \
    X(turning_speed,       "Speed in the turn",   "m/s") \
    X(turning_heel,        "Heel into the turn",  "degrees") \
    X(coast_distance,      "Coasts for",          "m") \
    X(crash_stop_distance, "Crash stop",          "m") \
    X(heave_period,        "Heave period",        "s") \
    X(roll_period,         "Roll period",         "s")
/* clang-format on */

#define TRIAL_FIGURE_MEMBER(key, ...) double key;

/* A figure is NAN if the boat cannot do what it measures. */
typedef struct trial_figures {
    TRIAL_FIGURES(TRIAL_FIGURE_MEMBER)
} trial_figures;

/* One tick of a manoeuvre, measured from where it began. */
typedef struct trial_fix {
    double seconds;
    double ahead, to_starboard, run; /* Metres; `run` is along the track. */
    double turned;                   /* Degrees to starboard, not wrapped. */
    double speed;                    /* Along the hull. */
    double heave, roll;
} trial_fix;

typedef struct trial_track {
    trial_fix *fixes;
    uint32_t count;
} trial_track;

typedef enum trial_leg {
    LEG_AHEAD,
    LEG_ASTERN,
    LEG_BOOST,
    LEG_ASHORE,
    LEG_TURN,
    LEG_COAST,
    LEG_CRASH_STOP,
    LEG_HEAVE,
    LEG_ROLL,
    LEG_COUNT,
} trial_leg;

typedef struct sea_trial {
    const class_desc *class;
    double length, beam;
    double wind; /* In m/s; only a boat with a sail gets it. */
    trial_figures figures;
    stability stability;
    trial_track tracks[LEG_COUNT];        /* Empty if the leg was not sailed. */
    polar_point polar[POLAR_POINTS];      /* Only for a boat with a sail. */
    polar_target targets[POLAR_MAX_ROWS]; /* Only for a sail that follows a polar. */
    uint32_t target_count;
    bool capsized;
} sea_trial;

/* Tries the first class of a range. False without memory; free the trial in either case. */
bool sea_trial_run(sea_trial *trial, const sim_level *range, double wind, sim_path path);
void sea_trial_free(sea_trial *trial);

/* Where a track has first turned so far. Its members are NAN if it never does. */
trial_fix trial_fix_at_turn(const trial_track *track, double degrees);

static inline double trial_real(decimal value) {
    return (double)value / DECIMAL_ONE;
}

#endif
