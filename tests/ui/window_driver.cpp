#include "window_driver.h"

#include "task.h"
#include "testing.h"

#include <QDropEvent>
#include <QElapsedTimer>
#include <QGuiApplication>
#include <QMimeData>
#include <QQuickItem>
#include <QQuickWindow>
#include <QTest>

#include <mutex>

namespace topple {
namespace {

/// Qt's message handler is a bare function, so what it gathers has to be static. The render thread warns too.
struct Warnings {
    std::mutex mutex;
    std::string text;
} warnings;

void noteWarning(QtMsgType type, const QMessageLogContext&, const QString& message) {
    // The first is about the machine; it appears wherever there is no desktop session.
    if (message.contains("XDG_RUNTIME_DIR") || type == QtDebugMsg || type == QtInfoMsg) return;
    const std::scoped_lock lock(warnings.mutex);
    warnings.text += message.toStdString() + '\n';
}

void startApplication() {
    static int argc = 1;
    static std::string name = "ui_tests";
    static char* argv = name.data();
    // Never destroyed, since Qt cannot shut down once main has returned.
    if (!QCoreApplication::instance()) new QGuiApplication(argc, &argv);
    qInstallMessageHandler(noteWarning);
}

QQuickItem* findIn(QQuickItem* item, const QString& name) {
    if (!item->isVisible()) return nullptr;
    if (item->objectName() == name) return item;
    for (QQuickItem* child : item->childItems())
        if (QQuickItem* found = findIn(child, name)) return found;
    return nullptr;
}

void findSubmenus(QQuickItem* item, QStringList& names) {
    if (!item->isVisible()) return;
    if (item->property("subMenu").value<QObject*>()) names << item->objectName();
    for (QQuickItem* child : item->childItems()) findSubmenus(child, names);
}

QQuickWindow* windowOf(EditorWindow& editor) {
    return static_cast<QQuickWindow*>(&editor.window());
}

} // namespace

WindowDriver::WindowDriver(const QString& scene, QSize size, const QString& recoveryFolder)
    : WindowDriver(Launch{scene, size, recoveryFolder}) {
    if (scene.isEmpty()) workspace().newLevel();
    REQUIRE(waitFor([&] { return !workspace().opening()->busy(); }));
    settle();
}

WindowDriver::WindowDriver(const Launch& launch) {
    startApplication();
    editor_ = std::make_unique<EditorWindow>(
        launch.scene, launch.recoveryFolder.isEmpty() ? recovery_.path() : launch.recoveryFolder,
        launch.settingsFile.isEmpty() ? recovery_.filePath("editor.ini") : launch.settingsFile);
    QWindow& window = editor_->window();
    const QSize size = launch.size.isValid() ? launch.size : window.size();
    window.setGeometry({{0, 0}, size});
    REQUIRE(QTest::qWaitForWindowExposed(&window));
    // Shortcuts fire only in the active window, and without a window manager none is.
    window.requestActivate();
    REQUIRE(QTest::qWaitForWindowActive(&window));
    REQUIRE(waitFor([&] { return windowOf(*editor_)->contentItem()->size() == size; }));
    settle();
}

WindowDriver::~WindowDriver() {
    editor_.reset();
    const std::scoped_lock lock(warnings.mutex);
    if (!warnings.text.empty()) FAIL_CHECK("Qt warned:\n" << std::exchange(warnings.text, {}));
}

std::string WindowDriver::title() const {
    return editor_->window().title().toStdString();
}

bool WindowDriver::isOpen() const {
    return editor_->window().isVisible();
}

void WindowDriver::settle() {
    QCoreApplication::processEvents();
    if (!window().isExposed()) return;
    bool drawn = false;
    const QObject listener;
    QObject::connect(windowOf(*editor_), &QQuickWindow::afterAnimating, &listener, [&] { drawn = true; });
    windowOf(*editor_)->update();
    waitFor([&] { return drawn || !isOpen(); });
}

bool WindowDriver::waitFor(const std::function<bool()>& done) {
    return QTest::qWaitFor(done, 10'000);
}

QQuickItem* WindowDriver::find(const QString& name) {
    return findIn(windowOf(*editor_)->contentItem(), name);
}

QQuickItem& WindowDriver::require(const QString& name) {
    settle();
    if (QQuickItem* item = find(name)) return *item;
    // One that has only just appeared is not in its place until it has settled.
    if (!waitFor([&] { return find(name) && shows(name); })) FAIL("no control " << name.toStdString() << " is showing");
    return *find(name);
}

bool WindowDriver::shows(const QString& name) {
    settle();
    return find(name) != nullptr;
}

std::string WindowDriver::text(const QString& name) {
    return require(name).property("text").toString().toStdString();
}

QPoint WindowDriver::pointIn(const QString& name, double across, double down) {
    const QQuickItem& item = require(name);
    return item.mapToScene({item.width() * across, item.height() * down}).toPoint();
}

void WindowDriver::click(const QString& name, Qt::KeyboardModifiers modifiers) {
    if (name.startsWith("menu.") && !shows(name)) {
        QStringList submenus;
        findSubmenus(windowOf(*editor_)->contentItem(), submenus);
        for (const QString& submenu : submenus)
            if (!shows(name)) click(submenu);
    }
    const QPoint point = pointIn(name);
    moveTo(point);
    QTest::mouseClick(&window(), Qt::LeftButton, modifiers, point);
    settle();
}

void WindowDriver::enter(const QString& name, const QString& text) {
    click(name);
    keys("Ctrl+A");
    keys("Backspace");
    type(text);
    keys("Return");
}

void WindowDriver::choose(const QString& name, const QString& option) {
    click(name);
    click("picker." + option);
}

QPoint WindowDriver::at(Vec2 world) {
    const Vec2 screen = bench().camera.toScreen(world);
    return find("canvas")->mapToScene({screen.x, screen.y}).toPoint();
}

void WindowDriver::click(Vec2 world, Qt::KeyboardModifiers modifiers) {
    moveTo(at(world));
    QTest::mouseClick(&window(), Qt::LeftButton, modifiers, at(world));
}

void WindowDriver::doubleClick(Vec2 world) {
    moveTo(at(world));
    QTest::mouseDClick(&window(), Qt::LeftButton, {}, at(world));
}

void WindowDriver::drag(const Ring& path) {
    press(at(path.front()));
    for (const Vec2 point : path) moveTo(at(point));
    release(at(path.back()));
}

void WindowDriver::drawCircle() {
    keys("C");
    drag({{300, 300}, {340, 300}});
}

void WindowDriver::press(QPoint point, Qt::MouseButton button) {
    moveTo(point);
    QTest::mousePress(&window(), button, {}, point);
}

void WindowDriver::moveTo(QPoint point) {
    QTest::mouseMove(&window(), point);
}

void WindowDriver::release(QPoint point, Qt::MouseButton button) {
    QTest::mouseRelease(&window(), button, {}, point);
}

void WindowDriver::rightClick(QPoint point) {
    press(point, Qt::RightButton);
    release(point, Qt::RightButton);
    settle();
}

void WindowDriver::wheel(QPoint point, int notches) {
    QWheelEvent event(point, window().mapToGlobal(point), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&window(), &event);
}

void WindowDriver::dropFile(const QString& path, Vec2 world) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter(at(world), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window(), &enter);
    CHECK(shows("dropHint"));
    QDropEvent release(at(world), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window(), &release);
    REQUIRE(waitFor([&] { return !workspace().level()->images()->adding()->busy(); }));
    settle();
}

void WindowDriver::keys(const QString& sequence) {
    QTest::keySequence(&window(), QKeySequence(sequence));
    settle();
}

void WindowDriver::type(const QString& text) {
    for (const QChar letter : text) QTest::keyClick(&window(), letter.toLatin1());
}

int WindowDriver::framesIn(int milliseconds) {
    int frames = 0;
    const QObject listener;
    QObject::connect(windowOf(*editor_), &QQuickWindow::afterAnimating, &listener, [&] { ++frames; });
    QTest::qWait(milliseconds);
    return frames;
}

double WindowDriver::ownTime(const std::function<void()>& action) {
    QQuickItem& canvas = require("canvas");
    QElapsedTimer timer;
    timer.start();
    action();
    canvas.ensurePolished();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

QImage WindowDriver::screenshot() {
    settle();
    return windowOf(*editor_)->grabWindow();
}

QColor WindowDriver::colorAt(Vec2 world) {
    return screenshot().pixelColor(at(world) * window().devicePixelRatio());
}

} // namespace topple
