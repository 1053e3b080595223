# From the checkout: conda env create -f environment.yml && conda activate crf-workbench
name: crf-workbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - cloudpickle>=3.0
  - filelock>=3.15.4
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jinja2>=3.1.2
  - joblib>=1.4
  - jupyterlab>=4.2
  - markupsafe>=2.1
  - matplotlib-base>=3.9
  - nbconvert>=7.16.5
  - numba>=0.61
  - numpy>=1.26
  - openpyxl>=3.1
  - optuna>=4.0
  - pandas>=2.2
  - papermill>=2.6
  - pooch>=1.9
  - psutil>=5.9.4
  - pyarrow>=17
  - pydantic>=2.8
  - pytorch>=2.6
  - pyyaml>=6.0
  - regex>=2024.4.16
  - safetensors>=0.4.5
  - scipy>=1.13
  - seqeval>=1.2.2
  - spacy>=3.8.2
  - tabulate>=0.9
  - tqdm>=4.66
  - typer>=0.18
  - pip
  - pip:
      - --editable .
