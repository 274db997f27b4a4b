# A project of its own, which finds an installed Topple: cmake -S tests/game -B build-game -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.25)
project(ToppleGame LANGUAGES CXX)

find_package(Topple 1.0 REQUIRED)
find_package(SDL2 2.0.18 REQUIRED)

add_executable(topple-game main.cpp camera.cpp level_file.cpp window.cpp)
target_link_libraries(topple-game PRIVATE Topple::Topple SDL2::SDL2)
