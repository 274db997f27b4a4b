#pragma once

#include "camera.h"

struct SDL_Window;
struct SDL_Renderer;

/// All that the game needs of SDL: the keyboard, and a picture of the level.
class Window : private topple::DebugDraw {
public:
    /// Throws std::runtime_error if there is no display.
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() override;

    /// Hands the game the keys that went up or down. False once the player wants to leave.
    static bool readKeys(topple::Game& game);
    void show(const topple::Space& space, const Camera& camera, const std::string& title);

private:
    void line(topple::Vec2 from, topple::Vec2 to, topple::DebugRole role) override;
    void fill(std::span<const topple::Vec2> ring, topple::DebugRole role) override;

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
};
