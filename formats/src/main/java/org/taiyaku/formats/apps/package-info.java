/** The string files of Android, Apple, .NET, Qt and gettext. */
@NullMarked
package org.taiyaku.formats.apps;

import org.jspecify.annotations.NullMarked;
