package org.taiyaku.storage;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.pretrained.PretrainedModel;
import org.taiyaku.core.pretrained.PretrainedTranslator;
import org.taiyaku.core.tensor.Precision;

/** Hands pretrained translators to a model, and sees that their languages agree with it. */
public final class PretrainedParts {
  private PretrainedParts() {}

  /** The model's network, if that is a pretrained one. */
  public static Optional<PretrainedTranslator> forward(Model model) {
    return model.has(Part.GIVEN_FORWARD)
            && model.get(Part.GIVEN_FORWARD) instanceof PretrainedTranslator network
        ? Optional.of(network)
        : Optional.empty();
  }

  /** Reads a folder that must hold a model that translates. */
  public static PretrainedTranslator load(Path folder, Precision precision, Workers workers) {
    if (PretrainedModel.load(folder, precision, workers) instanceof PretrainedTranslator network) {
      return network;
    }
    throw new InputException(Kind.UNSUPPORTED, folder.toString(), "this model does not translate");
  }

  /** The model with its pretrained network set to a language. Any other model is unchanged. */
  public static Model into(Model model, Language target) {
    return forward(model)
        .map(network -> network.into(target))
        .map(
            network -> {
              // A region that was asked for is kept, for the sake of plural forms and filled files.
              var languages =
                  new LanguagePair(network.source(), target.isKnown() ? target : network.target());
              Provenance provenance = model.get(Part.PROVENANCE);
              return model
                  .with(Part.GIVEN_FORWARD, network)
                  .with(
                      Part.PROVENANCE,
                      model.has(Part.BASE) ? provenance : languages.addTo(provenance));
            })
        .orElse(model);
  }

  /** The model for these segments: if no target language is chosen yet, theirs is. */
  public static Model forSegments(Model model, List<Segment> segments) {
    boolean open = forward(model).filter(network -> !network.target().isKnown()).isPresent();
    Model chosen = open ? into(model, LanguagePair.of(segments).target()) : model;
    LanguagePair.of(chosen).requireOf(segments);
    return chosen;
  }

  /** The model with the network of one that translates the other way. */
  public static Model withOpposite(Model model, Model opposite) {
    LanguagePair mine = LanguagePair.of(model);
    Model back =
        LanguagePair.of(opposite).target().isKnown() ? opposite : into(opposite, mine.source());
    LanguagePair theirs = LanguagePair.of(back);
    if (!new Networks(back).hasForward()) {
      throw new InputException(Kind.MISSING_PART, "the model for translating back has no network");
    } else if (theirs.source().conflictsWith(mine.target())
        || theirs.target().conflictsWith(mine.source())) {
      throw new InputException(
          Kind.WRONG_LANGUAGE,
          "a model that translates " + theirs + " cannot translate back for one " + mine);
    }
    // The language that the other model reads is the one to write.
    return into(model, mine.target().isKnown() ? mine.target() : theirs.source())
        .with(Part.GIVEN_BACKWARD, new Networks(back).forward());
  }

  /** A model in training with its base, which settles any language that the corpus leaves open. */
  public static Model withNewBase(Model model, Path folder, Workers workers) {
    LanguagePair corpus = LanguagePair.of(model);
    PretrainedTranslator network = load(folder, Precision.FLOAT32, workers).into(corpus.target());
    if (!network.target().isKnown() && network.targets().size() > 1) {
      throw new InputException(
          Kind.LANGUAGE_CHOICE, "the base has several target languages, and the corpus names none");
    }
    // The corpus's own regions are kept, and a conflict is told from the base's side.
    LanguagePair both =
        corpus.completedBy(
            new LanguagePair(network.source(), network.target()).completedBy(corpus));
    return model
        .with(Part.GIVEN_FORWARD, network)
        .with(Part.PROVENANCE, both.addTo(model.get(Part.PROVENANCE)));
  }

  /** The model with the base that it was trained over, which must have the same weights. */
  public static Model withBase(Model model, Path folder, Precision precision, Workers workers) {
    if (!model.has(Part.BASE)) {
      throw new InputException("this model was not trained over a base");
    }
    Base base = model.get(Part.BASE);
    PretrainedTranslator network = load(folder, precision, workers);
    if (!network.checksum().equals(base.checksum())) {
      throw new InputException(
          Kind.INVALID,
          folder.toString(),
          "these are not the weights of " + base.name() + " that the model was trained over");
    }
    return model.with(Part.GIVEN_FORWARD, network.into(LanguagePair.of(model).target()));
  }
}
