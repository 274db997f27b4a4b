#pragma once

#include "inspector_rows.h"

// What the inspector says of rules.
namespace topple {

/// When it runs, and what it does.
QString ruleSentence(const Scene& scene, const scene::Rule& rule);

/// Whether a rule's field has no effect, with the trigger and target that all the section's rules have.
bool isIdleInRules(const Section& section, std::string_view field);

/// A link to each rule that a listener sets off, and one that adds another.
InspectorRow actionsRow(const Scene& scene, Key listener);

} // namespace topple
