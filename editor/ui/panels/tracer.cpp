#include "tracer.h"

#include "field_text.h"
#include "glyphs.h"
#include "image_edits.h"
#include "image_file.h"
#include "image_paths.h"
#include "joint_ends.h"
#include "open_level.h"
#include "qt_text.h"

namespace topple {
namespace {

/// The stages of a trace, kept so that a change of setting repeats only those after it.
struct Stages {
    std::shared_ptr<const Coverage> coverage;
    bool byColor = false;
    int threshold = -1;
    std::shared_ptr<const Region> outline;
    std::shared_ptr<const Trace> trace;
};

void readCoverage(const std::string& path, Stages& stages) {
    const QImage image = readImage(fileOf(path));
    Coverage coverage = alphaOf(image);
    stages.byColor = std::ranges::min(coverage.values) == 255;
    if (stages.byColor) coverage = differenceFromCorners(image);
    stages.coverage = std::make_shared<const Coverage>(std::move(coverage));
}

QString counted(std::size_t count, const QString& one, const QString& many) {
    return count == 1 ? one : many.arg(count);
}

} // namespace

struct Tracer::Session {
    scene::Image image;
    std::shared_ptr<const Bitmap> bitmap; ///< Tells when the file has changed.
    Stages stages;
    QString failure;
    bool accepted = false;
};

class Tracer::Preview final : public Tool {
public:
    Preview(Tracer& tracer, std::shared_ptr<Session> session)
        : Tool(tracer.level_.bench()), tracer_(tracer), session_(std::move(session)) {}

    bool key(ToolKey key) override {
        // Queued, since accepting destroys this tool.
        if (key == ToolKey::Enter) QMetaObject::invokeMethod(&tracer_, &Tracer::accept, Qt::QueuedConnection);
        return key == ToolKey::Enter;
    }
    bool busy() const override { return true; }
    Phrase hint() const override { return Phrase("Enter accepts the outline · Esc cancels"); }
    ToolCursor cursor() const override { return ToolCursor::Arrow; }

    void draw(Painter& painter, const Palette& palette) const override {
        constexpr std::size_t mostMarked = 2000;
        const Trace* trace = session_->stages.trace.get();
        if (!trace) return;
        const scene::Image& image = session_->image;
        const Transform view = painter.map();
        painter.setMap(view * (image.body == Key::None ? Transform::pose(image.position, image.rotation)
                                                       : poseOf(bench.document.scene(), image.body)));
        for (const Figure& figure : trace->figures) {
            // A dark edge keeps it legible on art of any colour.
            drawFigure(painter, figure, {palette.accent.faded(0.2), palette.canvas.faded(0.7), 3.5});
            drawCuts(painter, figure, palette.accent.faded(0.7));
            drawFigure(painter, figure, {palette.accent.faded(0), palette.accent});
            if (trace->vertices > mostMarked) continue;
            for (const Ring& ring : figure.boundary)
                for (const Vec2 point : ring) drawVertex(painter, point, palette.selection, palette);
        }
        painter.setMap(view);
    }

private:
    Tracer& tracer_;
    std::shared_ptr<Session> session_;
};

Tracer::Tracer(OpenLevel& level) : level_(level) {
    connect(&level, &OpenLevel::changed, this, &Tracer::followLevel);
    connect(&task_, &Task::cancelled, this, &Tracer::cancel);
}

void Tracer::begin(Key image) {
    level_.act([&](Workbench& bench) {
        const auto session = std::make_shared<Session>();
        session->image.key = image;
        session_ = session;
        bench.images().setShown(true);
        bench.runTool(std::make_unique<Preview>(*this, session));
    });
}

void Tracer::followLevel() {
    if (std::exchange(wasActive_, active()) != active()) {
        if (!active()) task_.cancel();
        emit changed();
    }
    if (!active()) return;
    Session& session = *session_.lock();
    const scene::Image* image = level_.bench().document.scene().images.find(session.image.key);
    if (!image) return cancel();
    const std::shared_ptr<const Bitmap>& bitmap = level_.bench().images().bitmap(image->path);
    if (*image == session.image && bitmap == session.bitmap) return;
    if (std::exchange(session.bitmap, bitmap) != bitmap) session.stages = {};
    session.image = *image;
    retrace();
}

void Tracer::retrace() {
    if (!active()) return;
    const Session& session = *session_.lock();
    auto work = [stages = session.stages, image = session.image, alpha = alphaThreshold_, color = colorThreshold_,
                 tolerance = tolerance_, leastArea = leastArea_,
                 most = mostVertices_](Task::Progress& progress) mutable {
        if (!stages.coverage) readCoverage(image.path, stages);
        if (progress.stop.stop_requested()) return stages;
        const int threshold = stages.byColor ? color : alpha;
        if (std::exchange(stages.threshold, threshold) != threshold)
            stages.outline = std::make_shared<const Region>(stages.coverage->outline(threshold));

        const std::size_t width = stages.coverage->width;
        const std::size_t height = stages.coverage->values.size() / width;
        const Vec2 size{static_cast<double>(width), static_cast<double>(height)};
        const Transform frame =
            image.body == Key::None ? Transform::scaling(image.scale.x, image.scale.y) : frameOf(image);
        stages.trace = std::make_shared<const Trace>(
            Trace::of(withoutSpecks(*stages.outline, leastArea), tolerance, static_cast<std::size_t>(most),
                      frame * Transform::translation(-size / 2), progress.stop));
        return stages;
    };
    const auto finish = [this](Stages stages, const QString& failure) {
        if (!active()) return;
        Session& finished = *session_.lock();
        byColor_ = stages.byColor;
        finished.stages = std::move(stages);
        finished.failure = failure;
        emit changed();
        if (std::exchange(finished.accepted, false)) accept();
        level_.act([](Workbench&) {});
    };
    task_.start(
        tr("Tracing %1").arg(toQString(session.image.id)), work, [finish](Stages done) { finish(std::move(done), {}); },
        [this, finish](const QString& why) { finish({.byColor = byColor_}, sentence(why)); });
    emit changed();
}

void Tracer::accept() {
    if (!active()) return;
    session_.lock()->accepted = task_.busy();
    if (task_.busy() || !acceptable()) return;
    const Session session = *session_.lock();
    level_.act([&](Workbench& bench) {
        bench.interrupt();
        bench.document.edit(Phrase("Trace"), [&](Scene& scene, Selection& selection) {
            selection = {giveTracedShapes(scene, session.image.key, session.stages.trace->shapes)};
        });
    });
}

void Tracer::cancel() {
    if (active()) level_.act(&Workbench::interrupt);
}

int Tracer::threshold() const {
    return byColor_ ? colorThreshold_ : alphaThreshold_;
}

void Tracer::setThreshold(int threshold) {
    (byColor_ ? colorThreshold_ : alphaThreshold_) = std::clamp(threshold, 1, 255);
    retrace();
}

void Tracer::setTolerance(double tolerance) {
    tolerance_ = roundTo(tolerance, 0.01);
    retrace();
}

bool Tracer::enter(const QString& setting, const QString& text) {
    const double number = typedNumber(text);
    const auto inRange = [&](double least, double most) { return number >= least && number <= most; };
    if (setting == "threshold" && inRange(1, 255)) {
        setThreshold(qRound(number));
    } else if (setting == "tolerance" && inRange(0, 1000)) {
        setTolerance(number);
    } else if (setting == "mostVertices" && (inRange(3, 1e6) || text.trimmed().isEmpty())) {
        mostVertices_ = qRound(number);
        retrace();
    } else if (setting == "leastArea" && inRange(0, 1e9)) {
        leastArea_ = number;
        retrace();
    } else {
        return false;
    }
    return true;
}

bool Tracer::acceptable() const {
    const auto session = session_.lock();
    return session && session->stages.trace && !session->stages.trace->shapes.empty();
}

QString Tracer::counts() const {
    if (!acceptable()) return {};
    const Trace& trace = *session_.lock()->stages.trace;
    return tr("%1 vertices in %2\n%3, %4")
        .arg(trace.vertices)
        .arg(counted(trace.pieces, tr("1 convex piece"), tr("%1 convex pieces")),
             counted(trace.shapes.size(), tr("1 island"), tr("%1 islands")),
             counted(trace.holes, tr("1 hole"), tr("%1 holes")));
}

QString Tracer::note() const {
    const auto session = session_.lock();
    if (!session) return {};
    const Trace* trace = session->stages.trace.get();
    if (!trace) return session->failure;
    if (trace->shapes.empty()) return tr("Nothing is left. Lower the threshold, tolerance or least area.");
    if (mostVertices_ > 0 && std::cmp_greater(trace->vertices, mostVertices_))
        return tr("It cannot be done in %1 vertices.").arg(mostVertices_);
    if (mostVertices_ > 0 && trace->tolerance > tolerance_)
        return tr("The limit raises the tolerance to %1 px.").arg(trace->tolerance, 0, 'f', 2);
    return byColor_ ? tr("With no transparency, it traces what differs from the colour of the corners.") : QString();
}

} // namespace topple
