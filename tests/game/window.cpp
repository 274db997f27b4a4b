#include "window.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

using namespace topple;

namespace {

constexpr Uint8 fillAlpha = 90;

SDL_Color colorOf(DebugRole role, Uint8 alpha) {
    switch (role) {
    case DebugRole::Static: return {140, 155, 175, alpha};
    case DebugRole::Kinematic: return {190, 150, 255, alpha};
    case DebugRole::Dynamic:
    case DebugRole::Sleeping: return {111, 214, 168, alpha};
    case DebugRole::Sensor: return {255, 193, 94, alpha};
    case DebugRole::Fluid: return {90, 169, 255, alpha};
    default: return {235, 235, 235, alpha};
    }
}

SDL_FPoint pointAt(Vec2 at) {
    return {static_cast<float>(at.x), static_cast<float>(at.y)};
}

/// As rules name it. SDL agrees with them on all the others.
std::string_view nameOf(SDL_Keycode key) {
    if (key == SDLK_RETURN) return "Enter";
    if (key == SDLK_LSHIFT || key == SDLK_RSHIFT) return "Shift";
    return SDL_GetKeyName(key);
}

} // namespace

Window::Window() {
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(1280, 720, SDL_WINDOW_RESIZABLE, &window_, &renderer_) != 0) {
        throw std::runtime_error(std::string("cannot open a window: ") + SDL_GetError());
    }
    SDL_RenderSetVSync(renderer_, 1);
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
}

Window::~Window() {
    SDL_DestroyRenderer(renderer_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

bool Window::readKeys(Game& game) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) continue;
        if (event.key.keysym.sym == SDLK_ESCAPE) return false;
        game.setKey(nameOf(event.key.keysym.sym), event.type == SDL_KEYDOWN);
    }
    return true;
}

void Window::show(const Space& space, const Camera& camera, const std::string& title) {
    if (title != SDL_GetWindowTitle(window_)) SDL_SetWindowTitle(window_, title.c_str());
    int width = 0;
    int height = 0;
    if (SDL_GetRendererOutputSize(renderer_, &width, &height) != 0 || height == 0) return;
    const Vec2 size{static_cast<double>(width), static_cast<double>(height)};

    SDL_SetRenderDrawColor(renderer_, 24, 27, 34, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer_);
    space.draw(*this, {.transform = camera.view(size), .view = {{0, 0}, size}});
    SDL_RenderPresent(renderer_);
}

void Window::line(Vec2 from, Vec2 to, DebugRole role) {
    const SDL_Color color = colorOf(role, SDL_ALPHA_OPAQUE);
    const SDL_FPoint start = pointAt(from);
    const SDL_FPoint end = pointAt(to);
    SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
    SDL_RenderDrawLineF(renderer_, start.x, start.y, end.x, end.y);
}

void Window::fill(std::span<const Vec2> ring, DebugRole role) {
    std::vector<SDL_Vertex> fan;
    for (std::size_t i = 2; i < ring.size(); ++i) {
        for (const Vec2 corner : {ring[0], ring[i - 1], ring[i]})
            fan.push_back({pointAt(corner), colorOf(role, fillAlpha), {}});
    }
    SDL_RenderGeometry(renderer_, nullptr, fan.data(), static_cast<int>(fan.size()), nullptr, 0);
}
