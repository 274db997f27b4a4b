#pragma once

#include "drawing.h"
#include "import_job.h"

namespace topple::svg {

/// Finds the files that <image> elements show, and makes files of those that are embedded.
class Pictures {
public:
    Pictures(ImportJob& job, Omissions& omissions) : job_(job), omissions_(omissions) {}

    /// In the mark's frame. Unset, with the reason among the omissions, if it is on the web or cannot be read.
    std::optional<scene::Image> imageOf(const Mark& mark);

private:
    struct File {
        std::string path;
        Vec2 size;
        std::string failure;
    };

    File load(const Mark& mark);
    File unpack(std::string_view uri, const std::string& name);

    ImportJob& job_;
    Omissions& omissions_;
    std::map<std::string_view, File> files_; ///< By href.
};

} // namespace topple::svg
