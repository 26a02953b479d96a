package org.taiyaku.cli.server;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.language.Language;

/**
 * Which model serves which two languages.
 *
 * @param all in the order of the models, of which the first that can do a task gets it
 */
public record Routes(List<Route> all) {
  /** A model for one direction. An encoder's languages are unknown, and so suit any. */
  public record Route(Language source, Language target, Taiyaku model) {
    boolean translates() {
      return !model.engines().isEmpty();
    }

    private boolean isEncoder() {
      return model.hasEncoder() && !source.isKnown();
    }

    @Override
    public String toString() {
      return source.isKnown() ? source.tag() + " to " + target.tag() : "any two languages";
    }
  }

  /** Lends each model the encoder, and the network of a model for the opposite direction. */
  public static Routes of(List<Route> plain) {
    Optional<Route> encoder = plain.stream().filter(Route::isEncoder).findFirst();
    var routes = new ArrayList<Route>();
    for (Route route : plain.stream().filter(each -> !each.isEncoder()).toList()) {
      Taiyaku model = route.model;
      Optional<Route> opposite =
          plain.stream()
              .filter(
                  other ->
                      other.source.isSameAs(route.target)
                          && other.target.isSameAs(route.source)
                          && hasNetwork(other))
              .findFirst();
      if (opposite.isPresent() && hasNetwork(route) && !model.translatesBack()) {
        model = model.withBackModel(opposite.get().model);
      }
      routes.add(
          new Route(
              route.source,
              route.target,
              encoder.isPresent() ? model.withEncoder(encoder.get().model) : model));
    }
    encoder.ifPresent(routes::add);
    return new Routes(List.copyOf(routes));
  }

  private static boolean hasNetwork(Route route) {
    return route.model.engines().contains(Engine.NEURAL);
  }

  /** The route that can do a task for these languages; one for their very regions, if there is. */
  Route find(Language source, Language target, String task, Predicate<Route> able) {
    return all.stream()
        .filter(able)
        .filter(route -> !route.source.conflictsWith(source) && !route.target.conflictsWith(target))
        .min(Comparator.comparing(route -> !route.target.equals(target)))
        .orElseThrow(
            () -> {
              String served =
                  all.stream().filter(able).map(Route::toString).distinct().collect(joining(", "));
              return new Refusal(
                  Refusal.BAD_REQUEST,
                  "%s to %s is not supported; this server can %s %s"
                      .formatted(
                          code(source), code(target), task, served.isEmpty() ? "nothing" : served));
            });
  }

  private static String code(Language language) {
    return language.isKnown() ? language.tag() : "auto";
  }

  List<Language> languages() {
    return all.stream()
        .flatMap(route -> Stream.of(route.source, route.target))
        .filter(Language::isKnown)
        .distinct()
        .toList();
  }
}
