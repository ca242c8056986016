#include "cli/from_frame.h"
#include "cli/outputs.h"
#include "cli/session.h"

bool command_cosim(const options *o, result *out, GError **error) {
    g_auto(setup) given = {0};
    g_auto(chosen_core) chosen = {0};
    if (!setup_single_input(&given, o, error) || !outputs_check(o, given.socket, error) ||
        !choose_core(&chosen, o, given.socket, error) ||
        !setup_record_for_core(&given, &chosen, o, error))
        return false;
    g_autoptr(side) core_side = attach_core(&chosen, o, &given.bench, error);
    if (!core_side || !from_frame_prepare(&given, &chosen, core_side, o, error) ||
        !outputs_start(o, chosen.socket, core_side, error))
        return false;
    g_autoptr(side) model = chosen.socket->model_side(&given.bench);
    session_plan plan = {.options = o,
                         .given = &given,
                         .chosen = &chosen,
                         .model = model,
                         .core_side = core_side,
                         .player = driver_of(chosen.socket)->player};
    return session_run(&plan, out, error);
}
