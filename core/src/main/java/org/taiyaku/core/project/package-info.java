/** Finds the translations among a project's files, with their sources and languages. */
@NullMarked
package org.taiyaku.core.project;

import org.jspecify.annotations.NullMarked;
