# One image for every service. Build it from the repository's root: docker build -f deploy/Dockerfile .

FROM python:3.14-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md stakehall.yml ./
COPY libs libs
COPY services services
COPY modules modules
COPY lang lang
RUN python -m venv --without-pip /opt/stakehall \
 && pip --python /opt/stakehall/bin/python install --no-cache-dir --constraint constraints.txt .

FROM python:3.14-slim
RUN useradd --uid 10001 --create-home stakehall && install -d -o stakehall /home/stakehall/data /home/stakehall/archive
COPY --from=build /opt/stakehall /opt/stakehall
ENV PATH=/opt/stakehall/bin:$PATH
USER 10001
WORKDIR /home/stakehall
EXPOSE 8000 9100
ENTRYPOINT ["stakehall"]
CMD ["--help"]
