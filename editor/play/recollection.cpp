#include "recollection.h"

namespace topple {

Recollection::Recollection(Request request, std::function<void()> wake)
    : thread_([this, asked = std::move(request), tell = std::move(wake)](const std::stop_token& stop) {
          try {
              replay(asked, stop);
          } catch (const std::exception&) {
              failed_ = true;
          }
          done_ = true;
          if (tell) tell();
      }) {}

void Recollection::replay(const Request& request, const std::stop_token& stop) {
    Simulation simulation(request.scene, request.scripts);
    auto next = request.log.begin();
    for (std::uint64_t step = 0; step <= request.end && !stop.stop_requested(); ++step) {
        if (step > 0) simulation.step();
        for (; next != request.log.end() && next->step <= step; ++next) simulation.apply(next->input);
        for (const Ref subject : request.subjects)
            if (const auto reading = readGauges(simulation.game(), subject)) readings_.add(subject, *reading);
    }
}

} // namespace topple
