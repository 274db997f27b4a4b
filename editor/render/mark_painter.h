#pragma once

#include "camera.h"
#include "draw_list.h"
#include "frame.h"

#include <map>
#include <tuple>

namespace topple {

/// Text needs a QGuiApplication for its fonts. If the program has no application yet, this makes one that needs no
/// display, and lasts as long as the process. Call it on the main thread.
void startFonts();

/// Puts what scripts draw into a draw list. Text becomes sprites, which it keeps for as long as they are drawn.
class MarkPainter {
public:
    /// `frame` may be null.
    void draw(DrawList& list, const Frame* frame, const Camera& camera, double pixelRatio);

private:
    /// By text, height in device pixels, and colour.
    using Labels = std::map<std::tuple<std::string, int, std::uint32_t>, std::shared_ptr<const Bitmap>>;

    void drawText(DrawList& list, const Mark& mark, const Camera& camera, double pixelRatio);

    Labels labels_;
    Labels lastLabels_;
};

} // namespace topple
