"""scikit-learn's classifiers for real-tables.js, on one thread, with medians for gaps and a dummy column for each level.

Reads a list of problems as JSON on the standard input, and writes each rival's error, log loss and CPU seconds for each.
"""
import json
import sys
import time
import warnings

import numpy as np
import pandas as pd
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

warnings.simplefilter("ignore")


def tuned_svm(columns):
    return GridSearchCV(SVC(), {"C": [1, 10, 100], "gamma": [1 / columns, 0.2 / columns]}, cv=3)


def measure(problem):
    train, test = (pd.DataFrame(problem[part]) for part in ("train", "test"))
    labels, truth = (part.pop("class").astype(str).to_numpy() for part in (train, test))
    medians = train.median(numeric_only=True)
    train = pd.get_dummies(train.fillna(medians)).astype(float)
    test = pd.get_dummies(test.fillna(medians)).reindex(columns=train.columns, fill_value=0).astype(float)
    scaler = StandardScaler().fit(train)
    train, test = scaler.transform(train), scaler.transform(test)
    rivals = {
        "forest": RandomForestClassifier(random_state=1),
        "boosting": HistGradientBoostingClassifier(random_state=1),
        "SVM": tuned_svm(train.shape[1]),
    }
    results = {}
    for name, model in rivals.items():
        started = time.process_time()
        predicted = model.fit(train, labels).predict(test)
        seconds = time.process_time() - started
        if name == "SVM":
            # Its probabilities take a further fit, which is not timed.
            model = CalibratedClassifierCV(model.best_estimator_, cv=3, ensemble=False).fit(train, labels)
        chances = (model.predict_proba(test) * (model.classes_ == truth[:, None])).sum(axis=1)
        log_loss = -np.log(np.maximum(chances, 1e-15)).mean()
        results[name] = {"error": 100 * (predicted != truth).mean(), "logLoss": log_loss, "seconds": seconds}
    return results


json.dump([measure(problem) for problem in json.load(sys.stdin)], sys.stdout)
